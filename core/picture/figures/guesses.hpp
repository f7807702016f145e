#pragma once

#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/scene/settings/appearance.hpp"

namespace locus {

/// The arrows of a student's guess. Before the answer is shown, those that can be dragged have a
/// handle.
void drawGuesses(Canvas& canvas, SceneView& view, const Setup& setup, double offset,
                 const Appearance& look);

/// How far each guess was from the direction in which its ball ends up going; nothing if there is
/// no guess to judge.
std::optional<std::string> missOfGuesses(const Setup& setup, const Shot& shot,
                                         const Appearance& look);

}  // namespace locus
