# docs/testing.md describes these targets.
SHELL := bash
.SHELLFLAGS := -o pipefail -ec
.DELETE_ON_ERROR:

# The tools that `make judges` installs, once it has, come before those of the system.
JUDGES := $(CURDIR)/build/judges
export PATH := $(JUDGES)/tools/bin:$(PATH)
# The targets for a GPU take its own OpenCL driver.
ifeq ($(filter %-gpu,$(MAKECMDGOALS)),)
ifneq ($(wildcard $(JUDGES)/pocl),)
export OCL_ICD_VENDORS ?= $(JUDGES)/pocl/etc/OpenCL/vendors
endif
endif
ifneq ($(wildcard $(JUDGES)/wgpu),)
export WGPU_LIB_PATH ?= $(JUDGES)/wgpu/lib/libwgpu_native.so
endif

.PHONY: build site serve dist test-install test-firefox test-upgrade test test-go test-site lint lint-go lint-site conformance conformance-gpu bench bench-gpu judges

# Without cgo the command is static, and starts sooner.
build:
	CGO_ENABLED=0 go build -o build/ll2spv ./cmd/ll2spv

site: node_modules
	npm run --silent build

serve: site
	npm run --silent serve

dist: node_modules
	npm run --silent dist

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

test: test-go test-site

test-go:
	go test -v ./... | awk -f test/summary.awk

test-site: node_modules
	npm test
	npm run size

test-install: node_modules
	npm run test:install

test-firefox: node_modules
	TEST_BROWSER=firefox-esr npm test

test-upgrade: site
	node --test --test-reporter=spec test/browser/upgrade/*.test.js

lint: lint-go lint-site

lint-site: node_modules
	npm run lint
	npm run typecheck

lint-go:
	golangci-lint run
	GOOS=js GOARCH=wasm golangci-lint run

ifneq ($(wildcard $(JUDGES)/mesa),)
conformance: export VK_ICD_FILENAMES ?= $(wildcard $(JUDGES)/mesa/share/vulkan/icd.d/lvp_icd.*.json)
endif
conformance: export POCL_CACHE_DIR := $(CURDIR)/build/cache/pocl
conformance: build/suites/darktable build/suites/piglit build/suites/hashcat-data
	go test -tags conformance -v -timeout 0 ./test -run '$(RUN)' -kernels 500 -piglit-every 1 -wgsl-every 1 -front-ends $(FLAGS) | awk -v logs=1 -f test/summary.awk
	go test -v -timeout 0 ./passes/builtins -run '$(RUN)' -dense | awk -v logs=1 -f test/summary.awk

conformance-gpu: build/suites/piglit
	go test -tags conformance -v -timeout 0 ./test -run '^TestC?(Cases|Random|RandomSweeps|Piglit)$$/.*/vulkan-driver' \
		-kernels 500 -piglit-every 1 -variants $(FLAGS) | awk -v logs=1 -f test/summary.awk
	go test -v -timeout 0 ./test -run RandomLoops -kernels 160 | awk -v logs=1 -f test/summary.awk
	go test -v -timeout 0 ./passes/builtins -run 'Accuracy/^(naga-)?(half|float|double)$$' -dense | awk -v logs=1 -f test/summary.awk

bench-gpu:
	go run ./test/bench/gpu $(FLAGS)

bench: build site build/suites/darktable
	go run ./test/bench
	npm run --silent bench

# PoCL has a folder of its own because it holds SPIRV-Tools back to an older, more lenient version.
judges:
	micromamba create -qy -p $(JUDGES)/tools -c conda-forge 'spirv-tools>=2026' golangci-lint=2.12 mdbook
	micromamba create -qy -p $(JUDGES)/pocl -c conda-forge pocl-cpu=7.1
	micromamba create -qy -p $(JUDGES)/mesa -c conda-forge 'mesalib>=26'
	micromamba create -qy -p $(JUDGES)/wgpu -c conda-forge wgpu-native=27

# The outside suites are a few folders of large Debian packages, which need not be installed.
darktable_FILES := '*/kernels/*'
hashcat-data_FILES := '*/OpenCL/*'
piglit_FILES := '*/tests/cl/program/execute/*' '*/generated_tests/cl/*'

build/suites/%:
	rm -rf $@.new && mkdir -p $@.new
	cd $@.new && apt-get download $* && dpkg-deb --fsys-tarfile *.deb | \
		tar -x --strip-components=5 --wildcards $($*_FILES) && rm *.deb
	mv $@.new $@
