// The tests run on the best SIMD target of this processor. With TEXC_TEST_OTHER_TARGETS set, they
// run once on each of the others.
#include "simd/targets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdlib>

namespace {

class OtherTargets : public testing::EmptyTestEventListener {
public:
  OtherTargets() {
    if (targets_.size() > 1)
      targets_.erase(targets_.begin());
    GTEST_FLAG_SET(repeat, static_cast<int>(targets_.size()));
  }

  void OnTestIterationStart(const testing::UnitTest &, int iteration) override {
    std::cout << "Target " << hwy::TargetName(targets_[iteration]) << "\n";
    hwy::SetSupportedTargetsForTest(targets_[iteration]);
  }

private:
  std::vector<std::int64_t> targets_ = hwy::SupportedAndGeneratedTargets();
};

} // namespace

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  if (std::getenv("TEXC_TEST_OTHER_TARGETS"))
    testing::UnitTest::GetInstance()->listeners().Append(new OtherTargets);
  return RUN_ALL_TESTS();
}
