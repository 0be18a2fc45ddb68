#include "scene/shapes.h"

#include <cmath>
#include <numbers>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace glassbox {
namespace {

constexpr int kSegmentsAround = 12;
constexpr int kSegmentsDown = 6;

/// A shape of radius 1 whose triangles wind counter-clockwise seen from outside.
struct UnitShape {
    struct Vertex {
        glm::dvec3 position, normal;
        glm::dvec2 uv;
        glm::dvec3 colour;
    };
    std::vector<Vertex> vertices;
    std::vector<double> indices;

    void triangle(int a, int b, int c) {
        indices.insert(indices.end(), {1.0 * a, 1.0 * b, 1.0 * c});
    }
    int add(glm::dvec3 position, glm::dvec3 normal, glm::dvec2 uv) {
        // Pale and different on every side, so that the form reads without lighting.
        const glm::dvec3 colour = 0.72 + 0.14 * normal + 0.14 * glm::dot(normal, {0.5, 0.8, 0.3});
        vertices.push_back({position, normal, uv, colour});
        return static_cast<int>(vertices.size()) - 1;
    }
};

glm::dvec3 aroundY(int segment) {
    const double angle = 2 * std::numbers::pi * (segment % kSegmentsAround) / kSegmentsAround;
    return {std::sin(angle), 0, std::cos(angle)};
}

UnitShape unitSphere() {
    UnitShape shape;
    for (int ring = 0; ring <= kSegmentsDown; ++ring) {
        const double down = 1.0 * ring / kSegmentsDown;
        for (int segment = 0; segment <= kSegmentsAround; ++segment) {
            glm::dvec3 position = aroundY(segment) * std::sin(down * std::numbers::pi);
            position.y = std::cos(down * std::numbers::pi);
            const int here =
                shape.add(position, position, {1.0 * segment / kSegmentsAround, 1 - down});
            if (ring == 0 || segment == 0) continue;
            const int above = here - kSegmentsAround - 1;
            if (ring > 1) shape.triangle(above - 1, here - 1, above);
            if (ring < kSegmentsDown) shape.triangle(above, here - 1, here);
        }
    }
    return shape;
}

UnitShape unitCube() {
    UnitShape shape;
    constexpr std::pair<glm::dvec3, glm::dvec3> kNormalAndUp[] = {
        {{0, 0, 1}, {0, 1, 0}},  {{1, 0, 0}, {0, 1, 0}},  {{0, 0, -1}, {0, 1, 0}},
        {{-1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, -1}}, {{0, -1, 0}, {0, 0, 1}}};
    for (const auto& [normal, up] : kNormalAndUp) {
        const glm::dvec3 right = glm::cross(up, normal);
        int last = 0;
        for (const glm::dvec2 uv : {glm::dvec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
            last = shape.add(normal + right * (2 * uv.x - 1) + up * (2 * uv.y - 1), normal, uv);
        }
        shape.triangle(last - 3, last - 2, last - 1);
        shape.triangle(last - 3, last - 1, last);
    }
    return shape;
}

UnitShape unitCone() {
    UnitShape shape;
    const glm::dvec3 up{0, 1, 0};
    const int centre = shape.add(-up, -up, {0.5, 0.5});
    for (int segment = 0; segment <= kSegmentsAround; ++segment) {
        const glm::dvec3 out = aroundY(segment);
        const glm::dvec3 normal = glm::normalize(2.0 * out + up);
        const double u = 1.0 * segment / kSegmentsAround;
        const int tip = shape.add(up, normal, {u, 1});
        const int rim = shape.add(out - up, normal, {u, 0});
        const int base = shape.add(out - up, -up, glm::dvec2(out.x, out.z) * 0.5 + 0.5);
        if (segment == 0) continue;
        shape.triangle(rim - 3, rim, tip);
        shape.triangle(centre, base, base - 3);
    }
    return shape;
}

/// Five decimals keep a saved file readable, and turn sin(pi) into 0.
double tidy(double value) { return std::round(value * 1e5) / 1e5 + 0.0; }

Rgba patternPixel(Pattern pattern, int x, int y) {
    constexpr Rgba kLight{245, 245, 240, 255};
    switch (pattern) {
        case Pattern::Checker: return (x / 2 + y / 2) % 2 == 0 ? kLight : Rgba{70, 80, 100, 255};
        case Pattern::Stripes: return x / 2 % 2 == 0 ? kLight : Rgba{40, 120, 220, 255};
        case Pattern::Bricks:
            return y % 4 == 0 || (x + y / 4 * 4) % 8 == 0 ? kLight : Rgba{190, 85, 60, 255};
        case Pattern::Letter: break;
    }
    // An F looks different under every flip and turn.
    const bool stem = x == 2 && y >= 1 && y <= 6;
    const bool arm = (y == 6 && x >= 2 && x <= 5) || (y == 4 && x >= 2 && x <= 4);
    return stem || arm ? Rgba{30, 35, 50, 255} : Rgba{255, 215, 90, 255};
}

}  // namespace

std::span<const Named<Shape>> namesOf(Shape) {
    static constexpr Named<Shape> kNames[] = {
        {Shape::Sphere, "sphere"}, {Shape::Cube, "cube"}, {Shape::Cone, "cone"}};
    return kNames;
}

DrawRange addShape(Scene& scene, const std::string& name, Shape shape, double radius) {
    const UnitShape unit = shape == Shape::Sphere ? unitSphere()
                           : shape == Shape::Cube ? unitCube()
                                                  : unitCone();
    std::vector<double> values;
    for (const auto& [position, normal, uv, colour] : unit.vertices) {
        for (const double value : {position.x, position.y, position.z}) {
            values.push_back(tidy(value) * radius);
        }
        for (const double value :
             {normal.x, normal.y, normal.z, uv.x, uv.y, colour.r, colour.g, colour.b}) {
            values.push_back(tidy(value));
        }
    }
    const Buffer vertices(name + "_vertices",
                          {"x", "y", "z", "nx", "ny", "nz", "u", "v", "r", "g", "b"}, {Scalar::F32},
                          values);
    const Buffer indices(name + "_indices", {}, {Scalar::U16}, unit.indices);

    Mesh mesh{.name = name, .indexBuffer = indices.name};
    Layout layout{.stride = static_cast<std::int64_t>(vertices.rowBytes())};
    for (const auto& [input, size] :
         {std::pair{"position", 3}, {"normal", 3}, {"uv", 2}, {"colour", 3}}) {
        layout.size = size;
        mesh.attributes.push_back({.name = input, .buffer = vertices.name, .layout = layout});
        layout.offset += layout.size * std::int64_t{sizeof(float)};
    }
    scene.buffers.insert(scene.buffers.end(), {vertices, indices});
    scene.meshes.push_back(std::move(mesh));
    return {.count = static_cast<std::int64_t>(indices.size()),
            .indexType = DataType::UnsignedShort};
}

std::span<const Named<Pattern>> namesOf(Pattern) {
    static constexpr Named<Pattern> kNames[] = {{Pattern::Checker, "checker"},
                                                {Pattern::Stripes, "stripes"},
                                                {Pattern::Bricks, "bricks"},
                                                {Pattern::Letter, "letter"}};
    return kNames;
}

Texture patternTexture(std::string name, Pattern pattern) {
    constexpr int kSide = 8;
    std::vector<Rgba> pixels;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) pixels.push_back(patternPixel(pattern, x, y));
    }
    return {.name = std::move(name), .width = kSide, .height = kSide, .pixels = Texels(pixels)};
}

}  // namespace glassbox
