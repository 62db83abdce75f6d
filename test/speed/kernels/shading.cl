// LAUNCH: 2097152 / 256 : z8388608 f8388608 f64 =16 : floats
kernel void k(global float4 *out, global const float4 *surface, constant float4 *lights, int count) {
  float4 s = surface[get_global_id(0)];
  float3 normal = normalize(s.xyz + 0.1f), colour = 0;
  for (int i = 0; i < count; i++) {
    float3 to = 4 * lights[i].xyz - s.xyz + 2, way = normalize(to), halfway = normalize(way + (float3)(0, 0, 1));
    float diffuse = max(dot(normal, way), 0.0f), shine = pow(max(dot(normal, halfway), 0.0f), 8 + 24 * s.w);
    colour += (diffuse * s.xyz + shine) * lights[i].w / dot(to, to);
  }
  out[get_global_id(0)] = (float4)(colour, 1);
}
