#include "board.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

// From memory.ld.
extern "C" char data_image[], data_start[], data_end[], bss_start[], bss_end[];

namespace {

enum class Request : std::uint8_t { open = 0x01, write_text = 0x04, read = 0x06, exit = 0x18 };

std::uintptr_t ask_host(Request request, std::uintptr_t argument) {
  register std::uintptr_t r0 asm("r0") = static_cast<std::uintptr_t>(request);
  register std::uintptr_t r1 asm("r1") = argument;
  asm volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

std::uintptr_t address(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

std::uintptr_t inputs = 0;  // The host's handle, which is never zero.

void stop(bool success) {
  constexpr std::uintptr_t kApplicationExit = 0x20026;
  constexpr std::uintptr_t kRunTimeError = 0x20023;
  ask_host(Request::exit, success ? kApplicationExit : kRunTimeError);
}

void on_fault() {
  stop(false);
}

void enable_floating_point() {
  constexpr std::uintptr_t kCoprocessorAccess = 0xe000ed88;
  *reinterpret_cast<volatile std::uint32_t*>(kCoprocessorAccess) = 0xf << 20;
  asm volatile("dsb; isb");
}

}  // namespace

bool next_input(std::span<std::byte> input) {
  if (inputs == 0) {
    constexpr std::string_view kName = "inputs.raw";
    constexpr std::uintptr_t kReadBinary = 1;
    const std::array<std::uintptr_t, 3> file{address(kName.data()), kReadBinary, kName.size()};
    inputs = ask_host(Request::open, address(file.data()));
  }
  const std::array<std::uintptr_t, 3> read{inputs, address(input.data()), input.size()};
  return ask_host(Request::read, address(read.data())) == 0;  // It answers with the bytes missing.
}

void print_line(const char* text) {
  ask_host(Request::write_text, address(text));
  ask_host(Request::write_text, address("\n"));
}

extern "C" void on_reset() {
  std::copy_n(data_image, address(data_end) - address(data_start), data_start);
  std::fill_n(bss_start, address(bss_end) - address(bss_start), 0);
  enable_floating_point();
  run();
  stop(true);
}

/// Reset, the non-maskable interrupt and the hard fault.
[[gnu::used, gnu::section(".handlers")]] const std::array kHandlers{on_reset, on_fault, on_fault};
