#include "compiler/Frontend/Check/Properties.h"

#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend {
namespace {

using algebra::Property;

enum class Needs { Nothing, Matrix, Square, Wide, Tall };

struct PropertyInfo {
  StringRef name;
  /// `None` if the property is no flag in the algebra dialect.
  Property flag;
  StringRef adjective;
  Needs needs;
  /// It forces some elements to be zero.
  bool hasZeros = false;
};

constexpr PropertyInfo knownProperties[] = {
    {"Diagonal", Property::Diagonal, "diagonal", Needs::Matrix},
    {"LowerTriangular", Property::LowerTriangular, "lower triangular", Needs::Matrix, true},
    {"UpperTriangular", Property::UpperTriangular, "upper triangular", Needs::Matrix, true},
    {"UnitDiagonal", Property::UnitDiagonal, "unit diagonal", Needs::Matrix},
    {"Symmetric", Property::Symmetric, "symmetric", Needs::Square},
    {"SPD", Property::SPD, "symmetric positive definite", Needs::Square},
    {"SPSD", Property::SPSD, "symmetric positive semidefinite", Needs::Square},
    {"Orthogonal", Property::Orthogonal, "orthogonal", Needs::Square, true},
    {"OrthogonalColumns", Property::OrthogonalColumns, "orthonormal columns", Needs::Tall},
    {"OrthogonalRows", Property::OrthogonalRows, "orthonormal rows", Needs::Wide},
    {"Permutation", Property::Permutation, "permutation", Needs::Square, true},
    {"Positive", Property::Positive, "positive", Needs::Nothing},
    {"FullRank", Property::FullRank, "full rank", Needs::Matrix},
    {"Non-singular", Property::NonSingular, "non-singular", Needs::Square},
    {"NonSingular", Property::NonSingular, "non-singular", Needs::Square},
    {"Square", Property::Square, "square", Needs::Square},
    {"RowPanel", Property::RowPanel, "row panel", Needs::Wide},
    {"ColumnPanel", Property::ColumnPanel, "column panel", Needs::Tall},
    {"Tridiagonal", Property::None, "tridiagonal", Needs::Matrix, true},
    {"Banded", Property::None, "banded", Needs::Matrix, true},
    {"Hessenberg", Property::None, "upper Hessenberg", Needs::Matrix, true},
    {"RowMajor", Property::None, "", Needs::Nothing},
    {"ColumnMajor", Property::None, "", Needs::Nothing}};

/// Each property with its spelling in the algebra dialect.
constexpr std::pair<StringRef, StringRef> sparseFormats[] = {{"Sparse", "auto"},
                                                             {"CSR", "csr"},
                                                             {"CSC", "csc"},
                                                             {"COO", "coo"},
                                                             {"CSF", "csf"},
                                                             {"FCOO", "fcoo"},
                                                             {"HiCOO", "hicoo"},
                                                             {"ModeGeneric", "mode_generic"},
                                                             {"ModeSpecific", "mode_specific"}};

/// What the shape would have to be, if it cannot meet the need.
StringRef findUnmetNeed(Needs needs, const Shape &shape) {
  if (needs == Needs::Nothing)
    return "";
  if (shape.rank() > 2)
    return "a matrix";
  if (needs == Needs::Square && !shape.isSquare())
    return "a square matrix";
  const Extent rows = shape.rowCount();
  const Extent columns = shape.columnCount();
  if (rows.isRuntime || columns.isRuntime)
    return "";
  if (needs == Needs::Wide && rows.value > columns.value)
    return "no more rows than columns";
  if (needs == Needs::Tall && rows.value < columns.value)
    return "no more columns than rows";
  return "";
}

class PropertyChecker {
public:
  PropertyChecker(Operand &operand, Sizes &sizes, Diagnostics &diagnostics)
      : operand(operand), sizes(sizes), diagnostics(diagnostics) {}

  void add(const ast::Property &property) {
    if (property.name.text == "nnz")
      return addNonzeros(property);
    if (llvm::is_contained(llvm::make_first_range(sparseFormats), property.name.text))
      return addFormat(property);
    if (property.name.text == "SPD" && operand.shape.rank() > 2)
      return addDefiniteModes(property);
    const PropertyInfo *info = lookUp(property.name);
    if (!info)
      return;
    if (const StringRef need = findUnmetNeed(info->needs, operand.shape); !need.empty()) {
      diagnostics
          .error(property.name.range, fmt::format("`{}` needs {}", property.name.text, need.str()))
          .note(operand.range, fmt::format("`{}` is {}", operand.name, operand.shape.str()));
      return;
    }
    if (!property.arguments.empty()) {
      addBandwidths(property);
    } else if (!info->adjective.empty() && !find(info->name)) {
      operand.adjectives.push_back(info->adjective.str());
    }
    accepted.emplace_back(info, &property.name);

    flags |= info->flag;
    if (info->name == "Tridiagonal")
      narrow(1, 1);
    else if (info->name == "Hessenberg")
      narrow(1, {});
    else if (info->name.ends_with("Major"))
      operand.layout = info->name == "RowMajor" ? Layout::RowMajor : Layout::ColumnMajor;
  }

  void checkTogether() {
    if (find("RowMajor") && find("ColumnMajor"))
      contradiction(*find("RowMajor"), *find("ColumnMajor"), "");
    for (const StringRef layout : {"RowMajor", "ColumnMajor"})
      if (format && find(layout))
        contradiction(*find(layout), *format, ": only a dense operand has a layout");
    if (format && definite)
      contradiction(*definite, *format,
                    ": only a dense tensor can be a batch of definite matrices");
    if (nonzeros && !format)
      diagnostics.error(nonzeros->range, "`nnz` needs `Sparse` or a sparse format");
    // Of a diagonal matrix, `Positive` speaks only of the diagonal.
    if (!find("Positive") || find("Diagonal") || operand.shape.actsAsScalar())
      return;
    for (const auto &[info, name] : accepted)
      if (info->hasZeros)
        return contradiction(
            *find("Positive"), *name,
            ": it says that every element is above zero; a positive definite matrix is `SPD`");
  }

  algebra::PropertiesAttr getPromises(mlir::MLIRContext &context) const {
    if (flags == Property::None && !lowerBandwidth && !upperBandwidth)
      return {};
    return algebra::PropertiesAttr::get(&context, flags, lowerBandwidth, upperBandwidth);
  }

private:
  const PropertyInfo *lookUp(const ast::Name &name) {
    std::vector<StringRef> names;
    for (const PropertyInfo &info : knownProperties) {
      if (info.name == name.text)
        return &info;
      names.push_back(info.name);
    }
    llvm::append_range(names, llvm::make_first_range(sparseFormats));
    names.emplace_back("nnz");
    const std::string hint = StringRef(name.text).contains_insensitive("definite")
                                 ? "; write `SPD` or `SPSD`"
                                 : suggest(name.text, names);
    diagnostics.error(name.range, fmt::format("unknown property `{}`{}", name.text, hint));
    return nullptr;
  }

  const ast::Name *find(StringRef property) const {
    for (const auto &[info, name] : accepted)
      if (info->name == property)
        return name;
    return nullptr;
  }

  void refuseArguments(const ast::Name &name) {
    diagnostics.error(name.range, fmt::format("`{}` takes no arguments", name.text));
  }

  void addFormat(const ast::Property &property) {
    const ast::Name &name = property.name;
    if (!property.arguments.empty())
      return refuseArguments(name);
    if (format && (name.text == "Sparse" || name.text == format->text))
      return;
    if (format && format->text != "Sparse")
      return contradiction(name, *format, "");
    format = &name;
    applySparseFormat(name, operand, diagnostics);
  }

  void addNonzeros(const ast::Property &property) {
    nonzeros = &property.name;
    if (property.arguments.size() != 1)
      diagnostics.error(nonzeros->range, "`nnz` takes a number, as in `nnz=5e6`");
    else if (const std::optional<Extent> value = sizes.evaluate(property.arguments.front()))
      operand.nonzeros = value->value;
  }

  /// The matrices of a batch lie in the first two modes or in the last two, unless others are
  /// named.
  void addDefiniteModes(const ast::Property &property) {
    const std::vector<Extent> &extents = operand.shape.extents;
    const auto rank = static_cast<int64_t>(extents.size());
    std::vector<std::array<int64_t, 2>> pairs{{0, 1}, {rank - 2, rank - 1}};
    if (!property.arguments.empty()) {
      pairs = {{-1, -1}};
      for (auto [mode, argument] : llvm::zip(pairs[0], property.arguments))
        if (const std::optional<Extent> number = sizes.evaluate(argument);
            number && !number->isRuntime && property.arguments.size() == 2)
          mode = number->value - 1;
    }
    std::erase_if(pairs, [&](const auto &pair) {
      return pair[0] < 0 || pair[0] >= pair[1] || pair[1] >= rank ||
             extents[pair[0]] != extents[pair[1]];
    });
    if (pairs.size() != 1) {
      diagnostics
          .error(property.name.range,
                 fmt::format(
                     "`SPD` of a tensor needs {}two modes of one extent, in ascending order, as in "
                     "`SPD(1, 2)` for the matrices `{}[:,:,b]`",
                     pairs.empty() ? "" : "to be told which are its ", operand.name))
          .note(operand.range, fmt::format("`{}` is {}", operand.name, operand.shape.str()));
      return;
    }
    definite = &property.name;
    operand.definiteModes = pairs.front();
    operand.adjectives.push_back(fmt::format("symmetric positive definite in modes {} and {}",
                                             pairs[0][0] + 1, pairs[0][1] + 1));
  }

  void addBandwidths(const ast::Property &property) {
    if (property.name.text != "Banded")
      return refuseArguments(property.name);
    if (property.arguments.size() != 2) {
      diagnostics.error(property.name.range, "`Banded` takes the numbers of diagonals below and "
                                             "above the main one, as in `Banded(2, 1)`");
      return;
    }
    const std::optional<int64_t> lower = evaluateBandwidth(property.arguments[0]);
    const std::optional<int64_t> upper = evaluateBandwidth(property.arguments[1]);
    if (!lower || !upper)
      return;
    narrow(lower, upper);
    operand.adjectives.push_back(fmt::format("banded with {} below and {} above",
                                             count(*lower, "diagonal", "diagonals"), *upper));
  }

  std::optional<int64_t> evaluateBandwidth(const ast::Expression &expression) {
    const std::optional<Extent> width = sizes.evaluate(expression);
    if (width && !width->isRuntime)
      return width->value;
    if (width)
      diagnostics.error(expression.range, "a bandwidth must be a fixed size");
    return {};
  }

  void narrow(std::optional<int64_t> lower, std::optional<int64_t> upper) {
    if (lower)
      lowerBandwidth = std::min(*lower, lowerBandwidth.value_or(*lower));
    if (upper)
      upperBandwidth = std::min(*upper, upperBandwidth.value_or(*upper));
  }

  void contradiction(const ast::Name &one, const ast::Name &other, StringRef reason) {
    diagnostics
        .error(one.range,
               fmt::format("`{}` contradicts `{}`{}", one.text, other.text, reason.str()))
        .note(other.range, fmt::format("`{}` is declared here", other.text));
  }

  Operand &operand;
  Sizes &sizes;
  Diagnostics &diagnostics;
  std::vector<std::pair<const PropertyInfo *, const ast::Name *>> accepted;
  Property flags = Property::None;
  std::optional<int64_t> lowerBandwidth;
  std::optional<int64_t> upperBandwidth;
  const ast::Name *format = nullptr;
  const ast::Name *nonzeros = nullptr;
  const ast::Name *definite = nullptr;
};

} // namespace

bool settlesStorage(const ast::Property &property) {
  const StringRef name = property.name.text;
  return llvm::is_contained(llvm::make_first_range(sparseFormats), name) ||
         llvm::is_contained({"RowMajor", "ColumnMajor", "Diagonal", "Tridiagonal"}, name) ||
         (name == "Banded" && !property.arguments.empty());
}

void applySparseFormat(const ast::Name &format, Operand &operand, Diagnostics &diagnostics) {
  const auto letters = [](StringRef text) {
    std::string result = text.lower();
    std::erase_if(result, [](char c) { return c == '-' || c == '_'; });
    return result;
  };
  const auto *found = llvm::find_if(sparseFormats, [&](const auto &known) {
    return letters(format.text) == letters(known.first) || format.text == known.second;
  });
  if (found == std::end(sparseFormats)) {
    diagnostics.error(format.range,
                      fmt::format("unknown format `{}`; there are {}", format.text,
                                  llvm::join(llvm::make_second_range(sparseFormats), ", ")));
    return;
  }
  const size_t rank = operand.shape.rank();
  const bool needsMatrix = found->first == "CSR" || found->first == "CSC";
  if (needsMatrix ? rank != 2 : rank == 0 || rank > limits::sparseRank)
    diagnostics
        .error(format.range,
               fmt::format("`{}` needs {}", format.text,
                           needsMatrix ? "a matrix"
                                       : fmt::format("1 to {} dimensions", limits::sparseRank)))
        .note(operand.range, fmt::format("`{}` is {}", operand.name, operand.shape.str()));
  operand.sparseFormat = found->second;
}

algebra::PropertiesAttr applyProperties(llvm::ArrayRef<ast::Property> properties, Operand &operand,
                                        Sizes &sizes, Diagnostics &diagnostics,
                                        mlir::MLIRContext &context) {
  PropertyChecker checker(operand, sizes, diagnostics);
  for (const ast::Property &property : properties)
    checker.add(property);
  checker.checkTogether();
  return checker.getPromises(context);
}

} // namespace texc::frontend
