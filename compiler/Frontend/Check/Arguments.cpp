#include "compiler/Frontend/Check/Arguments.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Check/Properties.h"
#include "compiler/Frontend/Check/Sizes.h"
#include "compiler/Frontend/Plain/Parser.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/ranges.h>

#include <set>

using llvm::StringRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

/// The names that stand where only a size can, or where a scalar would leave an output's shape
/// open, as the `k` of `y = x[1:k]` would.
std::set<std::string> findNeededSizes(const ast::File &file) {
  std::set<std::string> names;
  const auto add = [&](const Expression &size) {
    size.walk([&](const Expression &part) {
      if (part.kind == Kind::Name)
        names.insert(part.name);
    });
  };
  const auto addUses = [&](const Expression &value, bool shapesOutput) {
    value.walk([&](const Expression &part) {
      if (part.kind == Kind::Call)
        llvm::for_each(getSizeArguments(part), add);
      else if (part.kind == Kind::Range && shapesOutput)
        add(part);
    });
  };
  for (const ast::Declaration &declaration : file.declarations) {
    llvm::for_each(declaration.extents, add);
    for (const ast::Property &property : declaration.properties)
      llvm::for_each(property.arguments, add);
  }
  for (const ast::IndexDeclaration &declaration : file.indices)
    add(declaration.extent);
  for (const ast::Function &function : file.functions)
    addUses(function.body, /*shapesOutput=*/false);
  for (const ast::Assignment &assignment : file.assignments)
    addUses(assignment.value, !assignment.isLet && assignment.subscripts.empty());
  // What a size is computed from is a size too.
  for (size_t known = 0; std::exchange(known, names.size()) != names.size();)
    for (const ast::Assignment &assignment : file.assignments)
      if (!assignment.isLet && names.contains(assignment.target.text))
        add(assignment.value);
  return names;
}

std::string nameSize(const std::string &operand, size_t mode, size_t rank) {
  if (rank > 2)
    return fmt::format("extent{}_of_{}", mode + 1, operand);
  return (rank == 1 ? "length_of_" : mode == 0 ? "rows_of_" : "columns_of_") + operand;
}

bool isName(StringRef text) {
  return !text.empty() && !llvm::isDigit(text.front()) &&
         llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

class Declarer {
public:
  Declarer(ast::File &file, const Options &options, Diagnostics &diagnostics)
      : file(file), options(options), diagnostics(diagnostics), needed(findNeededSizes(file)) {
    if (options.arguments)
      arguments = *options.arguments;
  }

  void declare(llvm::ArrayRef<NamedExtent> named) {
    if (!checkSpellings())
      return;
    const std::vector<NamedExtent> whole = selectWhole(named);
    setSizes(whole);
    for (const ast::Declaration &declaration : file.declarations)
      if (const auto given = arguments.find(declaration.name.text); given != arguments.end())
        readSizes(declaration, given->second);
    for (const auto &[name, operand, mode] : whole)
      readSize(name, arguments.at(operand), mode);
    collectFixedExtents();
    for (const auto &[name, argument] : arguments)
      writeDeclaration(name, argument);
    for (const auto &[name, properties] : options.properties)
      if (!arguments.contains(name) && findDeclaration(name))
        text += fmt::format("Tensor {}() <{}>\n", name, properties);
      else if (!arguments.contains(name))
        diagnostics.error({}, fmt::format("properties are given for `{}`, which is neither "
                                          "declared nor given a value",
                                          name));
    if (!text.empty())
      merge(parsePlainSyntax(
          diagnostics.addFile(*llvm::MemoryBuffer::getMemBuffer(text, impliedFile)), diagnostics));
  }

private:
  /// What is written out must stay within its own declaration.
  bool checkSpellings() {
    bool isSound = true;
    const auto require = [&](bool holds, std::string message) {
      if (!holds && std::exchange(isSound, false))
        diagnostics.error({}, std::move(message));
    };
    for (const std::string &name : llvm::concat<const std::string>(
             llvm::make_first_range(arguments), llvm::make_first_range(options.properties)))
      require(isName(name), fmt::format("`{}` cannot be the name of an operand, which has ASCII "
                                        "letters, digits and `_`",
                                        name));
    for (const auto &[name, properties] : options.properties)
      require(
          StringRef(properties).find_first_of("<>#\n\r") == StringRef::npos,
          fmt::format("the properties of `{}` must be a list such as `SPD, Banded(2, 2)`", name));
    return isSound;
  }

  ast::Declaration *findDeclaration(StringRef name) const {
    const auto found = llvm::find_if(
        file.declarations, [&](auto &declaration) { return declaration.name.text == name; });
    return found == file.declarations.end() ? nullptr : &*found;
  }

  static void setNumber(Expression &expression, int64_t number) {
    expression = {Kind::Number, expression.range, static_cast<double>(number)};
  }

  void addSize(const std::string &name, int64_t value, bool isFixed) {
    text += fmt::format("{} {} {}\n", name, isFixed ? '=' : '~', value);
    defined.insert(name);
    if (isFixed)
      fixedExtents.insert(value);
  }

  /// Those that are the extents of undeclared arguments. Of several names for one extent, only the
  /// first is. The others must be given.
  std::vector<NamedExtent> selectWhole(llvm::ArrayRef<NamedExtent> named) {
    std::vector<NamedExtent> whole;
    for (const NamedExtent &each : named) {
      needed.insert(each.name);
      const auto array = arguments.find(each.operand), given = arguments.find(each.name);
      const auto clashes = [&](const NamedExtent &other) {
        return other.name == each.name ||
               (other.operand == each.operand && other.mode == each.mode);
      };
      if (array == arguments.end() || each.mode >= array->second.extents.size() ||
          findDeclaration(each.operand) || findDeclaration(each.name) ||
          llvm::any_of(whole, clashes) ||
          (given != arguments.end() && given->second.number != array->second.extents[each.mode]))
        continue;
      whole.push_back(each);
    }
    return whole;
  }

  /// Takes the whole numbers that are sizes out of `arguments`.
  void setSizes(llvm::ArrayRef<NamedExtent> whole) {
    Diagnostics ignored;
    const Sizes sizes(file, options, ignored);
    const auto takeNumber = [&](const std::string &name) -> std::optional<int64_t> {
      const auto given = arguments.find(name);
      if (given == arguments.end() || !given->second.number || findDeclaration(name))
        return {};
      return arguments.extract(given).mapped().number;
    };
    for (const StringRef name : sizes.getNames())
      defined.insert(name.str());
    for (ast::Assignment &assignment : file.assignments)
      if (const auto number =
              sizes.isDefinition(assignment) ? takeNumber(assignment.target.text) : std::nullopt)
        setNumber(assignment.value, *number);
    for (ast::RuntimeSize &size : file.runtimeSizes)
      if (const std::optional<int64_t> number = takeNumber(size.name.text)) {
        setNumber(size.estimate, *number);
        size.isFixed = true;
      }
    for (const std::string &name : needed)
      if (const auto number = defined.contains(name) ? std::nullopt : takeNumber(name);
          number &&
          !llvm::is_contained(llvm::map_range(whole, std::mem_fn(&NamedExtent::name)), name))
        addSize(name, *number, /*isFixed=*/true);
  }

  /// A diagonal or the bands of a matrix show only its last extent, so that is read first.
  void readSizes(const ast::Declaration &declaration, const Argument &argument) {
    size_t mode = argument.extents.size();
    for (const Expression &extent : llvm::reverse(declaration.extents)) {
      while (mode > declaration.extents.size() && argument.extents[mode - 1] == 1)
        --mode;
      if (mode-- == 0)
        return;
      if (extent.kind == Kind::Name)
        readSize(extent.name, argument, mode);
    }
  }

  void readSize(const std::string &name, const Argument &argument, size_t mode) {
    const int64_t value = argument.extents[mode];
    const unsigned group = getGroup(argument, mode);
    const auto own = llvm::find_if(file.runtimeSizes, [&](const ast::RuntimeSize &size) {
      return size.name.text == name && !size.isFixed;
    });
    if ((defined.contains(name) && own == file.runtimeSizes.end()) || !shown.insert(name).second)
      return;
    if (own == file.runtimeSizes.end()) {
      addSize(name, value, /*isFixed=*/group == 0);
    } else {
      setNumber(own->estimate, value);
      own->isFixed = group == 0;
    }
    namesOfGroups.try_emplace({group, value}, name);
  }

  void collectFixedExtents() {
    Diagnostics ignored;
    Sizes sizes(file, options, ignored);
    const auto add = [&](const std::optional<Extent> &extent) {
      if (extent && !extent->isRuntime)
        fixedExtents.insert(extent->value);
    };
    for (const StringRef name : sizes.getNames())
      add(sizes.findSize(name)->extent);
    for (const ast::Declaration &declaration : file.declarations)
      for (const Expression &extent : declaration.extents)
        add(sizes.evaluate(extent));
    for (const ast::IndexDeclaration &declaration : file.indices)
      add(sizes.evaluate(declaration.extent));
  }

  static unsigned getGroup(const Argument &argument, size_t mode) {
    return mode < argument.groups.size() ? argument.groups[mode] : 0;
  }

  /// An extent that equals a fixed one of the file's is taken to be that one.
  std::string spellExtent(const std::string &operand, const Argument &argument, size_t mode) {
    const int64_t value = argument.extents[mode];
    const unsigned group = getGroup(argument, mode);
    if (group == 0 || (fixedExtents.contains(value) && !namesOfGroups.contains({group, value})))
      return std::to_string(value);
    const auto [name, isNew] =
        namesOfGroups.try_emplace({group, value}, nameSize(operand, mode, argument.extents.size()));
    if (isNew)
      text += fmt::format("{} ~ {}\n", name->second, value);
    return name->second;
  }

  /// That of a declared operand has no extents, and only carries properties.
  void writeDeclaration(const std::string &name, const Argument &argument) {
    const auto given = options.properties.find(name);
    const StringRef properties = given == options.properties.end() ? StringRef() : given->second;
    if (findDeclaration(name)) {
      if (!properties.empty() || !argument.format.empty())
        text += fmt::format("Tensor {}() <{}>\n", name, properties.str());
      return;
    }
    if (argument.isInferred && properties.empty() && argument.format.empty())
      return;
    if (defined.contains(name)) {
      diagnostics.error({}, fmt::format("`{}` is a size, so its value must be an integer", name));
      return;
    }
    std::vector<std::string> extents;
    extents.reserve(argument.extents.size());
    for (size_t mode = 0; mode < argument.extents.size(); ++mode)
      extents.push_back(spellExtent(name, argument, mode));
    const auto isDiagonal = [](StringRef property) { return property.trim() == "Diagonal"; };
    if (extents.size() == 1 && llvm::any_of(llvm::split(properties, ','), isDiagonal))
      extents.push_back(extents.front());
    constexpr std::array keywords{"Scalar", "ColumnVector", "Matrix", "Tensor"};
    text += fmt::format("{} {}", keywords[std::min<size_t>(extents.size(), 3)], name);
    if (!extents.empty())
      text += fmt::format("({})", fmt::join(extents, ", "));
    text += properties.empty() ? "\n" : fmt::format(" <{}>\n", properties.str());
  }

  void merge(ast::File added) {
    llvm::append_range(file.runtimeSizes, added.runtimeSizes);
    for (const ast::Assignment &size : added.assignments)
      file.runtimeSizes.push_back({size.target, size.value, /*isFixed=*/true});
    for (ast::Declaration &declaration : added.declarations) {
      const ast::Name name = declaration.name;
      ast::Declaration *own = findDeclaration(name.text);
      if (own) {
        llvm::append_range(own->properties, declaration.properties);
      } else {
        own = &file.declarations.emplace_back(std::move(declaration));
        own->isImplied = true;
      }
      if (const auto given = arguments.find(name.text);
          given != arguments.end() && !given->second.format.empty() &&
          llvm::none_of(own->properties, settlesStorage))
        own->properties.push_back({{given->second.format, name.range}});
    }
  }

  ast::File &file;
  const Options &options;
  Diagnostics &diagnostics;
  std::set<std::string> needed;
  std::map<std::string, Argument> arguments;
  /// The sizes that have definitions, and those that a declared argument has shown.
  std::set<std::string> defined, shown;
  /// The values of the file's own fixed extents.
  std::set<int64_t> fixedExtents;
  /// The run-time sizes, by their groups and values.
  std::map<std::pair<unsigned, int64_t>, std::string> namesOfGroups;
  /// The additions, in plain syntax.
  std::string text;
};

} // namespace

void declareArguments(ast::File &file, const Options &options, Diagnostics &diagnostics,
                      llvm::ArrayRef<NamedExtent> named) {
  if (options.arguments || !options.properties.empty())
    Declarer(file, options, diagnostics).declare(named);
}

} // namespace texc::frontend
