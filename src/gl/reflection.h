#pragma once

#include <span>
#include <vector>

#include "calls/linked_program.h"
#include "gl/api.h"

namespace glassbox::gl {

/// Fills in the inputs, uniforms and blocks of a program that has just been linked.
void reflect(GLuint program, LinkedProgram& into);
/// What transform feedback records, in order.
std::vector<Variable> capturedVariables(GLuint program);
/// Makes the next link of `to` put its inputs where the linked program `from` has them.
void copyInputLocations(GLuint from, GLuint to);

}  // namespace glassbox::gl
