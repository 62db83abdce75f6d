global int counter = 40;
global short history[4] = {1, 2};
constant float powers[600] = {1, 2, 4, [599] = 8};

/* LAUNCH {"kernel": "k", "global": [1], "args": [{"type": "i32", "values": [1, 599, 0]}]} */
kernel void k(global int *data) {
    history[data[0]] += ++counter;
    data[2] = history[0] + history[1] + powers[data[1]];
}
