// The earlier name of statistics.hpp.
#pragma once

#include <qixel/statistics.hpp>
