// Bytes to values and back. Every decision about a file is made here; the caller only opens
// containers (folders, gzip, zip, PNG, JPEG, HDF5). docs/formats.md describes the formats.
#pragma once

#include <qixel/array.hpp>
#include <qixel/device_file.hpp>
#include <qixel/device_header.hpp>
#include <qixel/exports.hpp>
#include <qixel/formats/counts.hpp>
#include <qixel/formats/file_kind.hpp>
#include <qixel/formats/hdf5.hpp>
#include <qixel/formats/read_options.hpp>
#include <qixel/formats/reader.hpp>
#include <qixel/formats/sheets.hpp>
#include <qixel/formats/stored.hpp>
#include <qixel/line_plot.hpp>
#include <qixel/model_file.hpp>
#include <qixel/qasm.hpp>
