// LAUNCH: 131072 / 128 : z131072 f524288 u8388608 =64 : floats
typedef struct { float x, y, z, charge; } Atom;
kernel void k(global float *energy, global const Atom *atoms, global const uint *lists, int count) {
  size_t i = get_global_id(0), n = get_global_size(0);
  Atom own = atoms[i];
  float sum = 0;
  for (int j = 0; j < count; j++) {
    Atom other = atoms[(i + lists[j * n + i] % 512) % n];
    float dx = own.x - other.x, dy = own.y - other.y, dz = own.z - other.z, r2 = dx * dx + dy * dy + dz * dz + 0.5f;
    if (r2 < 1.5f) {
      float r6 = 1 / (r2 * r2 * r2);
      sum += (1.5f - r2) * (r6 * (r6 - 1) + own.charge * other.charge * rsqrt(r2));
    }
  }
  energy[i] = sum;
}
