// Particles on the GPU: one instanced draw for each emitter.
#pragma once

#include "render/quad_batches.h"

namespace rondo {

struct Flock;
struct ParticleStore;

struct ParticleBatch {
    const Flock* flock = nullptr;
    int first = 0;  ///< In the stream.
    int count = 0;
};

struct ParticleDrawer {
    gpu::Buffer stream = {};
    gpu::Pipeline pipelines[2] = {};       ///< By whether they test depth.
    Span<const ParticleBatch> batches;     ///< Of this frame. All views that show entities share them.
    const ParticleStore* store = nullptr;  ///< Where their flocks are.
};

bool start_particle_drawer(ParticleDrawer& drawer, gpu::Device& device, Error& error);

/// Works out the particles of the emitters that some view may show, at the frame's moment, and uploads them.
void batch_particles(ParticleDrawer& drawer, gpu::Device& device, const Canvas& canvas, Arena& work);

/// A run for each emitter that the view may show, to go after the quads of its layer.
Span<const QuadRun> particle_runs(const ParticleDrawer& drawer, const View& view, Arena& work);

}  // namespace rondo
