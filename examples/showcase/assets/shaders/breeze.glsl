// Sways a tree, each in its own time. Its shadow sways with it.
void change_vertex(inout Vertex vertex) {
    float height = max(vertex.position.y, 0.0);
    vertex.position.x += 0.02 * height * height * sin(1.6 * time + vertex.origin.x);
}
