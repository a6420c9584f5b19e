#include "compiler/Api/Inspect/Plan.h"
#include "compiler/Api/Support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

#include <fmt/core.h>

namespace texc::api {
namespace {

std::string formatRemarks(const PlanStep &step, size_t indent) {
  std::string text;
  const auto remark = [&](llvm::StringRef label, llvm::ArrayRef<std::string> lines) {
    for (const std::string &line : lines)
      if (!line.empty())
        text += wrap(fmt::format("{:{}}{:<12}", "", indent, label.str()), line);
  };
  remark("derived:", step.derivation);
  remark("instead of:", step.runnersUp);
  return text;
}

/// The algorithm at a glance: one line for each step.
std::string formatTable(const Plan &plan, size_t numberWidth) {
  // One long formula must not push every other step's figures off the screen.
  constexpr size_t widestAligned = 56;
  const auto indented = [](const PlanStep &step) {
    return std::string(2 * step.loops.size(), ' ') + step.formula;
  };
  size_t formulaWidth = 0;
  size_t kernelWidth = 0;
  for (const PlanStep &step : plan.steps) {
    formulaWidth = std::max(formulaWidth, std::min(indented(step).size(), widestAligned));
    kernelWidth = std::max(kernelWidth, step.kernel.size());
  }
  std::string text;
  llvm::ArrayRef<PlanLoop> open;
  for (const auto [index, step] : llvm::enumerate(plan.steps)) {
    for (size_t depth = std::ranges::mismatch(step.loops, open).in1 - step.loops.begin();
         depth < step.loops.size(); ++depth)
      text +=
          fmt::format("{:{}}repeat {:.0f}{}:\n", "", numberWidth + 2 + (2 * depth),
                      step.loops[depth].passes, step.loops[depth].isBatch ? ", all at once" : "");
    open = step.loops;
    text +=
        fmt::format("{:>{}}. {:<{}}   {:<{}} {:>11} {:>9}{}\n", index + 1, numberWidth,
                    indented(step), formulaWidth, step.kernel, kernelWidth, formatFlops(step.flops),
                    formatSeconds(step.seconds), step.isGuard ? "  guard" : "");
  }
  return text;
}

std::string formatSchedules(llvm::ArrayRef<hls::Estimate> schedules, size_t indent) {
  if (schedules.empty())
    return "";
  const auto formatRow = [&](const auto &...cells) {
    return fmt::format("{:{}}{} {:<10}{:>3}{:>5}{:>7}{:>8}{:>18}\n", "", indent, cells...);
  };
  std::string text = formatRow(' ', "schedule", "S", "II", "depth", "adders", "estimated cycles");
  for (const hls::Estimate &row : schedules)
    text += formatRow(row.isChosen ? '*' : ' ', getKeyword(row.schedule),
                      hasSplit(row.schedule) ? std::to_string(row.split) : "-", row.interval,
                      row.depth, row.adders, row.cycles);
  return text;
}

std::string formatReasons(const Plan &plan, size_t numberWidth) {
  std::string text;
  for (const auto [index, step] : llvm::enumerate(plan.steps)) {
    const std::string remarks =
        formatRemarks(step, numberWidth + 4) + formatSchedules(step.schedules, numberWidth + 2);
    if (!step.reason.empty() || !remarks.empty())
      text += wrap(fmt::format("{:>{}}. ", index + 1, numberWidth),
                   step.kernel + (step.reason.empty() ? "" : ": ") + step.reason) +
              remarks;
  }
  return text.empty() ? "" : "\nWhy:\n" + text;
}

double countGuardFlops(const Plan &plan) {
  double flops = 0;
  for (const PlanStep &step : plan.steps)
    flops += step.isGuard ? step.flops : 0;
  return flops;
}

std::string formatTotals(const Plan &plan, bool isMain) {
  std::string text = fmt::format("total:      {}, about {}\n", formatFlops(plan.flops),
                                 formatSeconds(plan.seconds));
  if (!plan.fallback.empty())
    text += fmt::format("guards:     {} of that\n", formatFlops(countGuardFlops(plan)));
  if (isMain) {
    text += "as written: " + formatFlops(plan.naiveFlops);
    if (const double ratio = plan.flops > 0 ? plan.naiveFlops / plan.flops : 0; ratio >= 1.05)
      text += fmt::format(", {:.{}f} times as many", ratio, ratio < 10 ? 1 : 0);
    text += "\n";
  }
  text += fmt::format(
      "workspace:  {}\n",
      plan.workspaceBytes == 0 ? "none" : formatBytes(static_cast<double>(plan.workspaceBytes)));
  std::vector<std::string> remarks;
  if (!plan.needsLibrary)
    remarks.emplace_back("needs only headers, and no heap or thread");
  else if (plan.inlinedCalls > 0)
    remarks.push_back(fmt::format(
        "{} inlined for small sizes",
        plan.inlinedCalls == 1 ? "one call is" : fmt::format("{} calls are", plan.inlinedCalls)));
  // A GPU's batches are marked at their loops.
  const auto isInBatch = [](const PlanStep &step) {
    return std::ranges::any_of(step.loops, &PlanLoop::isBatch);
  };
  if (plan.groupedLoops > 0 && std::ranges::none_of(plan.steps, isInBatch))
    remarks.emplace_back("vectors run across the passes of a batch");
  return remarks.empty() ? text : text + "code:       " + llvm::join(remarks, "; ") + "\n";
}

size_t getNumberWidth(const Plan &plan) { return std::to_string(plan.steps.size()).size() + 1; }

/// The fallback of a plan and its alternatives, without their reasons.
std::string formatVersions(const Plan &plan) {
  std::string text;
  const auto add = [&](const std::string &title, const Plan &version) {
    text += fmt::format("\n{}:\n{}\n{}{}", title, formatTable(version, getNumberWidth(version)),
                        formatTotals(version, false), formatVersions(version));
  };
  for (const Plan &fallback : plan.fallback)
    add("Fallback, if a test or a factorization of that plan fails", fallback);
  for (const Plan &other : plan.alternatives)
    add("Plan for sizes such as " + other.name, other);
  return text;
}

llvm::json::Value toJson(const std::string &text) { return llvm::json::fixUTF8(text); }

void writeStep(llvm::json::OStream &json, const PlanStep &step) {
  json.attribute("kernel", step.kernel);
  json.attribute("formula", toJson(step.formula));
  json.attribute("flops", step.flops);
  json.attribute("estimated_seconds", step.seconds);
  json.attribute("repetitions", step.repetitions);
  json.attribute("reason", toJson(step.reason));
  json.attribute("derivation", llvm::json::Array(llvm::map_range(step.derivation, toJson)));
  json.attribute("runners_up", llvm::json::Array(llvm::map_range(step.runnersUp, toJson)));
  json.attribute("guard", step.isGuard);
  if (step.schedules.empty())
    return;
  json.attributeArray("schedules", [&] {
    for (const hls::Estimate &row : step.schedules)
      json.object([&] {
        json.attribute("schedule", getKeyword(row.schedule));
        json.attribute("split", row.split);
        json.attribute("interval", row.interval);
        json.attribute("depth", row.depth);
        json.attribute("adders", row.adders);
        json.attribute("cycles", row.cycles);
        json.attribute("chosen", row.isChosen);
      });
  });
}

void writePlan(llvm::json::OStream &json, const Plan &plan, bool isMain) {
  json.attribute("name", toJson(plan.name));
  json.attribute("flops", plan.flops);
  if (isMain)
    json.attribute("naive_flops", plan.naiveFlops);
  json.attribute("workspace_bytes", plan.workspaceBytes);
  if (isMain) {
    json.attribute("needs_library", plan.needsLibrary);
    json.attribute("inlined_calls", static_cast<int64_t>(plan.inlinedCalls));
    json.attribute("vectorised_batches", static_cast<int64_t>(plan.groupedLoops));
  }
  json.attribute("guard_flops", countGuardFlops(plan));
  json.attribute("estimated_seconds", plan.seconds);
  json.attributeArray("steps", [&] {
    for (const PlanStep &step : plan.steps)
      json.object([&] { writeStep(json, step); });
  });
  for (const Plan &fallback : plan.fallback)
    json.attributeObject("fallback", [&] { writePlan(json, fallback, false); });
  json.attributeArray("alternatives", [&] {
    for (const Plan &other : plan.alternatives)
      json.object([&] { writePlan(json, other, false); });
  });
}

std::string quoteForDot(llvm::StringRef text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n')
      quoted += '\\';
    quoted += c == '\n' ? 'n' : c;
  }
  return quoted + '"';
}

} // namespace

std::string formatPlanText(const Plan &plan) {
  const size_t numberWidth = getNumberWidth(plan);
  return fmt::format("Plan for {}:\n{}\n{}{}{}", plan.name, formatTable(plan, numberWidth),
                     formatTotals(plan, true), formatReasons(plan, numberWidth),
                     formatVersions(plan));
}

std::string formatPlanJson(const Plan &plan) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream, /*IndentSize=*/2);
  json.object([&] { writePlan(json, plan, true); });
  return text + "\n";
}

std::string formatPlanDot(const Plan &plan) {
  std::string text = fmt::format("digraph {} {{\n  node [shape=box];\n", quoteForDot(plan.name));
  llvm::StringSet<> drawn;
  const auto addOperand = [&](const char *role, const std::string &name, const char *style) {
    std::string node = quoteForDot(role + name);
    if (drawn.insert(node).second)
      text += fmt::format("  {} [label={}, shape=ellipse, style={}];\n", node, quoteForDot(name),
                          style);
    return node;
  };
  for (const auto [index, step] : llvm::enumerate(plan.steps)) {
    const size_t number = index + 1;
    const std::string label =
        fmt::format("{}\n{}, {}", step.formula, step.kernel, formatFlops(step.flops));
    text += fmt::format("  step{} [label={}{}];\n", number, quoteForDot(label),
                        step.isGuard ? ", style=dashed" : "");
    for (const std::string &input : step.inputs)
      text += fmt::format("  {} -> step{};\n", addOperand("in ", input, "solid"), number);
    for (const size_t earlier : step.after)
      text += fmt::format("  step{} -> step{};\n", earlier + 1, number);
    for (const std::string &output : step.outputs)
      text += fmt::format("  step{} -> {};\n", number, addOperand("out ", output, "bold"));
  }
  return text + "}\n";
}

} // namespace texc::api
