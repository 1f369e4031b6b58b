// What a real device would get from its camera and serial port. Here a debugger or emulator
// supplies both, by Arm semihosting.
#pragma once

#include <cstddef>
#include <span>

/// Reads the next picture or row from the host's inputs.raw. Returns false after the last.
bool next_input(std::span<std::byte> input);
void print_line(const char* text);

/// The application, which the board starts after a reset.
void run();
