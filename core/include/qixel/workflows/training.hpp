// Training, resuming, cross-validating and classifying.
#pragma once

#include <qixel/fields.hpp>

namespace qixel {

using TrainingTables = Tables<>;

}  // namespace qixel
