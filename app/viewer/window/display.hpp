#pragma once

namespace locus {

/// Refuses unless an OpenGL window can be opened. SFML would abort or crash instead.
void requireDisplay();

}  // namespace locus
