// kernel: invert 35
uchar4 invert(uchar4 in) {
    uchar4 out = in;
    out.xyz = (uchar)255 - in.xyz;
    rsDebug("alpha", out.w);
    return out;
}
