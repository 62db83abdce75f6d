// LAUNCH: 1048576 / 128 : z25165824 f25165824 =0.01 : floats
typedef struct { float3 position, velocity; float4 turn; float3 spin; float mass, drag; int asleep; uchar4 colour; float2 age; } Body;
kernel void k(global Body *out, global const Body *in, float dt) {
  size_t i = get_global_id(0);
  out[i].velocity = in[i].velocity * (1 - in[i].drag * dt) + (float3)(0, -9.8f, 0) * dt;
  out[i].position = in[i].position + out[i].velocity * dt;
  out[i].turn = normalize(in[i].turn + 0.5f * dt * (float4)(cross(in[i].spin, in[i].turn.xyz), -dot(in[i].spin, in[i].turn.xyz)));
  out[i].mass = in[i].mass, out[i].age = in[i].age + dt;
}
