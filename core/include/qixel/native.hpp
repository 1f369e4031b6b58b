// The native layer: files on disk and threads. Link qixel::files.
#pragma once

#include <qixel/files.hpp>
#include <qixel/native/device_files.hpp>
#include <qixel/native/journal.hpp>
#include <qixel/native/output_folder.hpp>
#include <qixel/native/thread_pool.hpp>
#include <qixel/native/training_files.hpp>
