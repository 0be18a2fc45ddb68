#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.h"

namespace glassbox {

// Edits of how the same numbers are laid out.

/// Merges the mesh's buffers row by row, each starting on four bytes, and sets the pointers to
/// match. Does nothing to a mesh with one buffer.
void interleave(Scene& scene, std::string_view mesh);
/// Cuts the mesh's buffers where each attribute starts, and sets the pointers to match.
void separate(Scene& scene, std::string_view mesh);
/// Whether some buffer's rows feed more than one of the mesh's attributes.
bool isInterleaved(const Scene& scene, const Mesh& mesh);

/// replaceBuffer(), and sets the pointers and index types that read it to match its rows. A pointer
/// follows the meaning of its columns' names, also out of another buffer of its mesh, or else keeps
/// its place. One that is left without columns keeps its old values in a new buffer.
void replaceBufferAndReaders(Scene& scene, const Buffer& replacement);

// These change the buffer alone: as in GL, the pointers go on reading as they were told.

/// Keeps the numbers as far as the type can hold them.
void setBufferType(Buffer& buffer, Scalar type);
/// The same for one of Buffer::rowLength() columns.
void setColumnType(Buffer& buffer, std::size_t column, Scalar type);
/// Cuts the same list of numbers into rows with these names.
void setColumns(Buffer& buffer, std::vector<std::string> names);
/// Adds a column of zeros after the last. The buffer must name its columns.
void appendColumn(Buffer& buffer, const std::string& name);
/// The buffer must name at least two columns.
void removeColumn(Buffer& buffer, std::size_t column);

}  // namespace glassbox
