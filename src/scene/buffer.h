#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "calls/layout.h"
#include "calls/scalar.h"

namespace glassbox {

/// A flat list of numbers, held as the packed bytes that GL receives.
class Buffer {
public:
    std::string name;
    /// Names for one row. They shape the table; GL never sees them. May be empty.
    std::vector<std::string> columns;

    Buffer() : Buffer({}, {}, {Scalar::F32}, {}) {}
    /// `types` holds one type for all values, or one for each column.
    Buffer(std::string bufferName, std::vector<std::string> columnNames, std::vector<Scalar> types,
           std::span<const double> values);

    const std::vector<Scalar>& types() const { return types_; }
    const Bytes& bytes() const { return bytes_; }

    /// The number of values. The last row may be incomplete.
    std::size_t size() const { return size_; }
    /// Values in a row: the number of columns, or 1 without any.
    std::size_t rowLength() const;
    std::size_t rowBytes() const { return offsetOf(rowLength()); }
    std::size_t rowCount() const { return (size_ + rowLength() - 1) / rowLength(); }

    Scalar typeOf(std::size_t index) const { return types_[index % types_.size()]; }
    std::size_t offsetOf(std::size_t index) const;
    /// The value that a byte belongs to.
    std::size_t indexAt(std::size_t byteOffset) const;

    double value(std::size_t index) const;
    std::vector<double> values() const;

    // Each of these copies the bytes once; use assign() to change many values.
    void setValue(std::size_t index, double value);
    void assign(std::span<const double> values);
    /// Replaces bytes, whichever values they belong to. The range must lie inside the buffer.
    void overwrite(std::size_t byteOffset, std::span<const std::byte> replacement);

    bool operator==(const Buffer& other) const;

private:
    std::vector<Scalar> types_;
    std::vector<std::size_t> typeOffsets_;  // Of each of types_, then their total size.
    std::size_t size_ = 0;
    Bytes bytes_;
};

}  // namespace glassbox
