#include "texc/npy.hpp"

#include "files/npy_header.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <istream>
#include <limits>
#include <ostream>

namespace texc {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr char nativeOrder = std::endian::native == std::endian::little ? '<' : '>';

/// IEEE binary16, which C++20 has no type for.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = (bits >> 10) & 0x1f;
    const int fraction = bits & 0x3ff;
    double magnitude =
        std::ldexp(exponent ? fraction + 0x400 : fraction, std::max(exponent, 1) - 25);
    if (exponent == 0x1f)
      magnitude = fraction ? std::nan("") : std::numeric_limits<double>::infinity();
    return bits & 0x8000 ? -magnitude : magnitude;
  }
};

template <class Stored>
void decode(const char *bytes, Index count, bool swap, Array &array, Index first) {
  for (Index i = 0; i < count; ++i) {
    std::array<char, sizeof(Stored)> element;
    std::memcpy(element.data(), bytes + (i * sizeof(Stored)), sizeof(Stored));
    if (swap)
      std::ranges::reverse(element);
    array.set(first + i, static_cast<double>(std::bit_cast<Stored>(element)));
  }
}

struct Codec {
  std::string_view name;
  Index bytes;
  ElementType result;
  decltype(&decode<double>) run;
};

template <class Stored>
constexpr Codec codec(std::string_view name, ElementType result = ElementType::F64) {
  return {name, sizeof(Stored), result, decode<Stored>};
}

constexpr std::array codecs{
    codec<double>("f8"),       codec<float>("f4", ElementType::F32),
    codec<std::uint8_t>("b1"), codec<Half>("f2", ElementType::F32),
    codec<std::int8_t>("i1"),  codec<std::uint8_t>("u1"),
    codec<std::int16_t>("i2"), codec<std::uint16_t>("u2"),
    codec<std::int32_t>("i4"), codec<std::uint32_t>("u4"),
    codec<std::int64_t>("i8"), codec<std::uint64_t>("u8"),
};

const Codec &findCodec(std::string_view type) {
  const std::string_view name = type.substr(std::min(type.find_first_not_of("<>=|"), type.size()));
  const auto *found = std::ranges::find(codecs, name, &Codec::name);
  if (found != codecs.end())
    return *found;
  if (name.starts_with('c'))
    throw Error("it holds complex numbers, and texc computes with real ones");
  throw Error(fmt::format("its elements are of type '{}', not booleans, integers or floats of up "
                          "to 64 bits; convert them with astype(float)",
                          type));
}

/// A stream that knows how much is left, so that no length in the file is believed unchecked.
class Reader {
public:
  explicit Reader(std::istream &stream) : stream_(stream) {
    const std::streampos start = stream.tellg();
    left_ = stream.seekg(0, std::ios::end).tellg() - start;
    if (!stream.seekg(start))
      throw Error("it is not a regular file");
  }

  Index left() const { return left_; }

  std::string read(Index count) {
    if (count > left_)
      throw Error("the file ends inside its .npy header");
    std::string bytes(count, '\0');
    if (!stream_.read(bytes.data(), count))
      throw Error("reading failed");
    left_ -= count;
    return bytes;
  }

private:
  std::istream &stream_;
  Index left_;
};

detail::NpyHeader readHeader(Reader &reader) {
  const std::string start = reader.read(std::min<Index>(magic.size(), reader.left()));
  if (start.starts_with("PK"))
    throw Error("it is a .npz archive; write each array with numpy.save");
  if (start != magic)
    throw Error("it is not a .npy file; write it with numpy.save");
  const int version = static_cast<unsigned char>(reader.read(2)[0]);
  if (version < 1 || version > 3)
    throw Error(fmt::format("its .npy version is {}, and texc reads 1 to 3", version));
  const std::string digits = reader.read(version == 1 ? 2 : 4);
  Index length = 0;
  for (std::size_t i = 0; i < digits.size(); ++i)
    length |= Index{static_cast<unsigned char>(digits[i])} << (8 * i);
  return detail::parseNpyHeader(reader.read(length));
}

} // namespace

Array readNpy(std::istream &stream) {
  Reader reader(stream);
  const detail::NpyHeader header = readHeader(reader);
  const Codec &codec = findCodec(header.type);

  auto needed = static_cast<double>(codec.bytes);
  for (const Index extent : header.shape)
    needed = extent == 0 ? 0 : needed * static_cast<double>(extent);
  if (needed != static_cast<double>(reader.left()))
    throw Error(fmt::format("its header describes {} ({:.15g} bytes), but {} bytes follow",
                            describeShape(header.shape), needed, reader.left()));

  Array array(header.shape, codec.result,
              header.fortranOrder ? Layout::ColumnMajor : Layout::RowMajor);
  const bool swap = header.type.starts_with(nativeOrder == '<' ? '>' : '<');
  constexpr Index chunk = 1 << 13;
  for (Index first = 0; first < array.size(); first += chunk) {
    const Index count = std::min(chunk, array.size() - first);
    codec.run(reader.read(count * codec.bytes).data(), count, swap, array, first);
  }
  return array;
}

static const char *getCode(ElementType type) {
  switch (type) {
  case ElementType::F32:
    return "f4";
  case ElementType::F64:
    return "f8";
  }
  throw std::invalid_argument("unknown element type");
}

void writeNpy(std::ostream &stream, const Array &array) {
  std::string header = detail::formatNpyHeader(
      {.type = fmt::format("{}{}", nativeOrder, getCode(array.type())),
       .fortranOrder = array.layout() == Layout::ColumnMajor && array.rank() > 1,
       .shape = array.extents()});
  // The format asks for data that start at a multiple of 64 bytes, after a newline.
  const std::size_t prefix = magic.size() + 4;
  header.append(63 - ((prefix + header.size()) % 64), ' ');
  header += '\n';
  stream << magic << '\1' << '\0' << static_cast<char>(header.size() % 256)
         << static_cast<char>(header.size() / 256) << header;
  stream.write(static_cast<const char *>(array.data()),
               static_cast<std::streamsize>(array.bytes()));
}

} // namespace texc
