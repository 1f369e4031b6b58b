#include <qixel/device_header.hpp>
#include <qixel/exports.hpp>
#include <qixel/vqc.hpp>

#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

// In octal escapes, save for letters and digits, so that no name can end its string.
std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char c : text) {
    if ((c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z')) {
      literal += static_cast<char>(c);
    } else {
      append_format(literal, "\\{:03o}", c);
    }
  }
  return literal + '"';
}

std::string float_literal(double value) {
  return exact_decimal(static_cast<float>(value), 9) + 'F';
}

std::string block_literal(const Block<float>& block) {
  std::string text = "{{" + wire_list(std::array{block.wires.first, block.wires.second}, ", ");
  for (std::size_t i = 0; i < block.matrix.size(); ++i) {
    text += i == 0 ? "},\n     {" : (i % 4 == 0 ? ",\n      " : ", ");
    text += float_literal(block.matrix[i]);
  }
  return text + "}}";
}

std::string gate_literal(const Gate& gate) {
  return formatted("{{qixel::GateKind::{}, {}, {}}}", gate.kind == GateKind::ry ? "ry" : "cnot",
                   gate.wire, gate.target);
}

std::string encoding_constant(const std::optional<Encoding>& encoding) {
  if (!encoding) {
    return "";
  }
  const bool frqi = encoding->kind == EncodingKind::frqi;
  return formatted(
      "inline constexpr qixel::Encoding kEncoding{{{}, {}, qixel::PixelOrder::{}{}}};\n",
      encoding->side, encoding->channels, name_of(encoding->order),
      frqi ? "" : ", 1, qixel::EncodingKind::amplitude");
}

template <class Items, class Literal>
std::string array_of(const std::string& type, const char* name, const Items& items,
                     Literal literal) {
  std::string text = formatted("inline constexpr std::array<{}, {}> {}{}", type, items.size(), name,
                               items.empty() ? "{" : "{{\n");
  for (const auto& item : items) {
    text.append("    ").append(literal(item)).append(",\n");
  }
  return text + (items.empty() ? "};\n" : "}};\n");
}

/// The type of one item, and the function that makes its state as in training.
std::string input_code(const Model& model) {
  const Preparation& preparation = model.preparation;
  if (preparation.deskew || !preparation.axes.empty()) {
    fail(
        "a header cannot deskew or take principal components; train the model with --no-deskew "
        "--components 0");
  }
  std::string text;
  std::string body;
  if (const auto& encoding = model.encoding) {
    text = formatted("using Input = std::array<std::uint8_t, {}>;\n", picture_size(*encoding));
    body = "qixel::encode(kEncoding, input, state);";
    if (!preparation.centre.empty()) {
      text += array_of("float", "kCentre", preparation.centre, float_literal);
      body += "\n  qixel::centre_state(kCentre, state);";
    }
  } else {
    text = formatted("using Input = std::array<float, {}>;\n",
                     model.length > 0 ? model.length : std::size_t{1} << model.qubits) +
           array_of("const char*", "kFeatures", model.features, string_literal) +
           array_of("float", "kMeans", preparation.feature_means, float_literal) +
           array_of("float", "kScales", preparation.feature_scales, float_literal);
    body = formatted("qixel::encode_row(input, kMeans, kScales, {}, state);",
                     float_literal(preparation.constant));
  }
  return formatted(
      "\n{}\ninline void encode(const Input& input, std::span<float> state) {{\n  {}\n}}\n", text,
      body);
}

std::string header(const std::string& name, int qubits, const std::string& constants) {
  return formatted(R"(// Written by qixel export.
#pragma once

#include <qixel/microcontroller.hpp>

namespace {0} {{

inline constexpr int kQubits = {1};
{2}
}}  // namespace {0}
)",
                   name, qubits, constants);
}

}  // namespace

std::string model_header(const Model& model) {
  if (model.settings.kind != ModelKind::vqc) {
    fail("only a vqc model can be written as a header, not {}", name_of(model.settings.kind));
  }
  const LinearVqc<float> vqc = linear_vqc<float>(model);
  std::string text = encoding_constant(model.encoding);
  text += array_of("const char*", "kClasses", model.classes, string_literal);
  text += array_of("qixel::Block<float>", "kBlocks", vqc.blocks, block_literal);
  text += array_of("float", "kWeights", vqc.weights, float_literal);
  text += array_of("float", "kBias", vqc.bias, float_literal);
  append_format(text,
                "inline constexpr qixel::VqcView<float> kVqc{{kBlocks, {{kQubits, {}, {}}}, "
                "kWeights, kBias}};\n",
                vqc.measured.first, vqc.measured.count);
  return header("qixel_model", model.qubits, text + input_code(model));
}

std::string circuit_header(const Program& program) {
  const std::optional<Circuit> circuit = to_circuit(program);
  if (!circuit || program.qubits < 2) {
    fail("only RY and CNOT gates, on two qubits or more, can be written as a header");
  }
  const DataSet item = described_item(program).value_or(DataSet{});
  std::string text = encoding_constant(item.encoding);
  for (const double norm : item.norms) {
    append_format(text, "inline constexpr float kNorm = {};\n", float_literal(norm));
  }
  return header("qixel_circuit", program.qubits,
                text + array_of("qixel::Gate", "kGates", circuit->layout.gates, gate_literal) +
                    array_of("float", "kAngles", circuit->angles, float_literal));
}

}  // namespace qixel
