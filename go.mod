module ll2spv

go 1.26
