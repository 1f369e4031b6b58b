// The data layer: sets of pictures, vectors or circuits, their states and their statistics.
#pragma once

#include <qixel/data_set.hpp>
#include <qixel/preparation.hpp>
