// Calibration files. The long form is that of Qiskit's `backend.properties().to_dict()`.
#include <cmath>
#include <map>

#include <nlohmann/json.hpp>

#include <qixel/device_file.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

using nlohmann::json;

/// The values of a list of {name, unit, value}, with times in microseconds.
class Properties {
 public:
  Properties(const json& list, std::string owner) : list_(list), owner_(std::move(owner)) {}

  std::optional<double> find(std::string_view name) const {
    static const std::map<std::string, double> kUnits{{"", 1},   {"s", 1e6}, {"ms", 1e3}, {"us", 1},
                                                      {"µs", 1}, {"μs", 1},  {"ns", 1e-3}};
    for (const json& entry : list_) {
      if (entry.at("name").get<std::string>() == name) {
        if (entry.at("value").is_boolean()) {
          return entry.at("value").get<bool>() ? 1 : 0;
        }
        const auto unit = kUnits.find(entry.value("unit", ""));
        if (unit == kUnits.end() || !entry.at("value").is_number()) {
          fail("the {} of {} is not a number in a known unit", name, owner_);
        }
        return entry.at("value").get<double>() * unit->second;
      }
    }
    return std::nullopt;
  }

  bool works() const { return find("operational") != 0.0; }

 private:
  const json& list_;
  std::string owner_;
};

// A qubit that lacks a figure was not calibrated, and counts as dead.
DeviceQubit read_qubit(const json& list, std::uint32_t position) {
  const Properties properties(list, formatted("qubit {}", position));
  const double readout_error = properties.find("readout_error").value_or(1);
  DeviceQubit qubit{.index = static_cast<std::uint32_t>(std::clamp<double>(
                        properties.find("index").value_or(position), 0, kMaxDeviceQubits)),
                    .pulse_error = 1,
                    .reads_1_for_0 = properties.find("prob_meas1_prep0").value_or(readout_error),
                    .reads_0_for_1 = properties.find("prob_meas0_prep1").value_or(readout_error)};
  qubit.reads_0_for_1 = properties.works() ? qubit.reads_0_for_1 : 1;
  qubit.t1 = properties.find("T1").value_or(qubit.t1);
  qubit.t2 = properties.find("T2").value_or(qubit.t2);
  return qubit;
}

Device read_properties(const json& file) {
  Device device{one_line(file.value("backend_name", "the device")), {}, {}};
  for (const json& qubit : file.at("qubits")) {
    device.qubits.push_back(read_qubit(qubit, device.qubits.size()));
  }
  bool has_pulses = false;
  for (const json& gate : file.at("gates")) {
    const auto name = gate.at("gate").get<std::string>();
    const auto on = gate.at("qubits").get<std::vector<std::uint32_t>>();
    const Properties properties(gate.at("parameters"), formatted("a {} gate", one_line(name)));
    const auto error = [&] {
      return properties.works() ? properties.find("gate_error").value_or(1) : 1;
    };
    const auto time = [&] { return properties.find("gate_length").value_or(0); };
    if (on.size() == 1 && (name == "sx" || name == "u2")) {
      if (on[0] >= device.qubits.size()) {
        fail("a gate acts on qubit {}, of {}", on[0], device.qubits.size());
      }
      device.qubits[on[0]].pulse_error = error();
      device.qubits[on[0]].pulse_time = time();
      has_pulses = true;
    } else if (on.size() == 2 && (name == "cz" || name == "ecr" || name == "cx")) {
      device.couplers.push_back({on[0], on[1], error(), time(), name != "cz"});
    }
  }
  if (!has_pulses || (device.couplers.empty() && device.qubits.size() > 1)) {
    fail("the calibration lists no {} gates", has_pulses ? "cz, ecr or cx" : "sx");
  }
  // A CZ is listed in both directions, and is dead if either says so.
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> worst;
  for (const Coupler& coupler : device.couplers) {
    double& error = worst[std::minmax(coupler.first, coupler.second)];
    error = std::max(error, coupler.error);
  }
  for (Coupler& coupler : device.couplers) {
    coupler.error =
        coupler.directed ? coupler.error : worst[std::minmax(coupler.first, coupler.second)];
  }
  // Where others have a T1 and a T2, a qubit without them failed its calibration.
  const auto relaxes = [](const DeviceQubit& qubit) { return std::isfinite(qubit.t1 + qubit.t2); };
  if (std::any_of(device.qubits.begin(), device.qubits.end(), relaxes)) {
    for (DeviceQubit& qubit : device.qubits) {
      qubit.pulse_error = relaxes(qubit) ? qubit.pulse_error : 1;
    }
  }
  return device;
}

Device read_error_rates(json file) {
  if (!file.contains("two_qubit_error")) {
    fail("a device has either IBM's `qubits` and `gates`, or at least a `two_qubit_error`");
  }
  ErrorRates rates;
  for_each_field(rates, [&]<class T>(const FieldInfo& field, T& member) {
    if (const auto given = file.find(field.name); given != file.end()) {
      const bool suits = std::is_same_v<T, std::string> ? given->is_string()
                         : std::is_same_v<T, bool>      ? given->is_boolean()
                                                        : given->is_number();
      if (!suits) {
        fail("the device's {} cannot be {}", field.name, excerpt(given->dump()));
      }
      if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, bool>) {
        given->get_to(member);
      } else {
        check_range(field.name, given->get<double>(), field.range);
        member = given->get<double>();
      }
      file.erase(given);
    }
  });
  if (!file.empty()) {
    fail("a device has no field {}", excerpt(file.begin().key()));
  }
  rates.name = one_line(rates.name);
  return uniform_device(rates);
}

json properties_json(std::initializer_list<std::pair<const char*, double>> values) {
  json list = json::array();
  for (const auto& [name, value] : values) {
    if (std::isfinite(value)) {
      const bool is_time = name[0] == 'T' || std::string_view(name) == "gate_length";
      list.push_back({{"name", name}, {"unit", is_time ? "us" : ""}, {"value", value}});
    }
  }
  return list;
}

json gate_json(const char* name, const std::vector<std::uint32_t>& on, double error, double time) {
  return {{"gate", name},
          {"qubits", on},
          {"parameters", properties_json({{"gate_error", error}, {"gate_length", time}})}};
}

}  // namespace

Device read_device(std::string_view text) try {
  if (std::optional<Device> known = built_in_device(text)) {
    return *std::move(known);
  }
  if (text.find('{') == std::string_view::npos) {
    fail("{} is neither JSON nor a built-in device (superconducting, trapped-ion)", excerpt(text));
  }
  const json file = json::parse(text);
  Device device = file.contains("gates") ? read_properties(file) : read_error_rates(file);
  check(device);
  return device;
} catch (const json::exception& error) {
  const std::string_view cause = error.what();
  fail("the calibration is damaged: {}", one_line(cause.substr(cause.find(']') + 2, 200)));
}

std::string device_json(const Device& device) {
  json file{{"backend_name", device.name}};
  for (std::uint32_t i = 0; i < device.qubits.size(); ++i) {
    const DeviceQubit& qubit = device.qubits[i];
    file["qubits"].push_back(properties_json({{"index", qubit.index},
                                              {"T1", qubit.t1},
                                              {"T2", qubit.t2},
                                              {"prob_meas1_prep0", qubit.reads_1_for_0},
                                              {"prob_meas0_prep1", qubit.reads_0_for_1}}));
    file["gates"].push_back(gate_json("sx", {i}, qubit.pulse_error, qubit.pulse_time));
  }
  for (const auto& [first, second, error, time, directed] : device.couplers) {
    file["gates"].push_back(gate_json(directed ? "cx" : "cz", {first, second}, error, time));
  }
  return file.dump();
}

}  // namespace qixel
