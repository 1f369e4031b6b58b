// The benchmark's data. It comes as loose .npy files, since the WebAssembly build opens no zip.
#pragma once

#include <qixel/formats.hpp>

namespace qixel::bench {

Bytes file_bytes(const std::string& path);

/// The pictures of `folder`/images.npy with the labels of `folder`/labels.npy.
DataSet read_pictures(const std::string& folder, const ReadOptions& options = {});

/// The bundled MNIST digits, as bench/prepare unpacked them.
DataSet digits(const ReadOptions& options);

/// Depth-4 circuits on 6, 8, 11, 13 or 17 qubits that share a layout, from bench/prepare.
CircuitSet circuits(int qubits);

}  // namespace qixel::bench
