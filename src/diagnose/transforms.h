#pragma once

#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include "diagnose/evidence.h"

namespace glassbox::rules {

/// A square matrix that the draw sets and that positions pass through.
struct MatrixUniform {
    std::string name;
    Field field;
    int side = 4;
    glm::dmat4 value{1};               ///< A smaller matrix fills the top left corner.
    const Transform* steps = nullptr;  ///< Null if it is typed as numbers.

    /// A matrix of this one's size as a uniform's value.
    Numbers numbersOf(const glm::dmat4& matrix) const;
};

/// Leaves out the `model` of a crowd's object, which is not the author's.
std::vector<MatrixUniform> matricesOf(const DrawEvidence& draw);

bool isFinite(const glm::dmat4& matrix);
/// The bottom row is (0, 0, 0, 1), so w stays as it is.
bool isAffine(const glm::dmat4& matrix);
/// It has zeros where a perspective projection has them, and copies z to w.
bool isPerspective(const glm::dmat4& matrix);
/// Whether it turns a right-handed shape into a left-handed one, as no camera or projection should.
bool mirrors(const MatrixUniform& matrix);

/// The matrices, the likeliest to have misplaced the shape first: one that is not shared with a
/// draw that is seen, and for a lost shape the one that moves it furthest.
std::vector<MatrixUniform> suspectMatrices(const DrawEvidence& draw);
/// What decides where the vertices go: a matrix that moves them, or else their data.
Field placingField(const DrawEvidence& draw);
/// Whether a projection, of either kind, turns z round so that greater z is nearer.
bool isProjected(const DrawEvidence& draw);
/// Whether most of the draw's vertices are outside the clip volume, other than as a part of a
/// scene that the camera leaves out.
bool isCutOff(const DrawEvidence& draw);

/// Whether a projection of this aspect stretches too little to notice.
bool fitsViewport(const DrawEvidence& draw, double aspect);
std::string describeAspect(const DrawEvidence& draw, double aspect);

}  // namespace glassbox::rules
