package conformance

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"ll2spv"
	"ll2spv/spirv/launch"
	"ll2spv/test/driver"
	"ll2spv/test/harness"
	"ll2spv/test/random"
)

var (
	firstSeed   = flag.Uint64("seed", 0, "the seed of the first random kernel")
	kernelCount = flag.Uint64("kernels", 24, "how many random kernels to run")
	keepFolder  = flag.String("keep", "", "a folder for the source, IR and launch of random kernels")
)

// TestRandom compares generated kernels with their source as it runs on the processor.
func TestRandom(t *testing.T) {
	faults := countDriverFaults(t)
	for seed := *firstSeed; seed < *firstSeed+*kernelCount; seed++ {
		// Any eight seeds in a row cover all ways to run clang, and every third has generic pointers.
		clang := harness.Clang{
			Version: []int{22, 14}[seed&1], Optimize: int(seed & 2), Triple: []string{"spir64", "spir"}[seed>>2&1],
		}
		t.Run(fmt.Sprint(seed, "-", clang), func(t *testing.T) {
			t.Parallel()
			k := newRandomKernel(t, seed, faults)
			ir := toIR(t, clang, k.source, k.standard)
			keep(t, seed, k.source, ir)
			onEachPlatform(t, func(t *testing.T, p platform) {
				if !p.takes(clang) {
					validate(t, ir, p.target)
					return
				}
				binary, err := p.compile(ir)
				harness.Check(t, err)
				harness.Check(t, k.check(p, binary))
			})
		})
	}
}

// A randomKernel is a source, and the values that it gives.
type randomKernel struct {
	seed     uint64
	source   []byte
	standard string
	launch   *launch.Launch
	want     *launch.Result
	faults   *driverFaults
}

// otherMethod chooses PoCL's other way to compile barriers.
const otherMethod = "POCL_WORK_GROUP_METHOD=cbs"

func newRandomKernel(t *testing.T, seed uint64, faults *driverFaults) *randomKernel {
	k := &randomKernel{
		seed: seed, source: []byte(random.Source(seed)), launch: harness.Launch(t, random.Launch), faults: faults,
		standard: []string{"-cl-std=CL1.2", "-cl-std=CL1.2", "-cl-std=CL3.0"}[seed%3],
	}
	k.want = cachedValue(t, "native", k.standard+string(k.source)+random.Launch, func() (*launch.Result, error) {
		args, err := random.Native(string(k.source), k.standard, k.launch)
		return &launch.Result{Args: args}, err
	})
	return k
}

// tooMuchForSwiftShader has the seeds whose WGSL Tint must only accept. See docs/testing.md, "Faults of the drivers".
var tooMuchForSwiftShader = []uint64{56, 202, 244, 329, 489}

// knownCrashes are the faults of drivers on some seeds, each with what the crash must print to be that one.
// If a setting cures it, the values must then be right.
var knownCrashes = []struct {
	seeds            []uint64
	mark, kind, cure string
}{
	{[]uint64{6, 307, 423}, "Cannot emit physreg copy", "lavapipe's LLVM crashes, as it may with AVX-512", "GALLIUM_OVERRIDE_CPU_CAPS=avx"},
	{[]uint64{426}, "(*vulkan).pipeline(", "the driver's compiler crashes on a valid binary, as NVIDIA's does", ""},
}

// check runs a binary. Only PoCL has a second try, which counts only if it shows that PoCL contradicts itself.
func (k *randomKernel) check(p platform, binary []byte) error {
	if p.name == onTint.name && slices.Contains(tooMuchForSwiftShader, k.seed) {
		_, err := p.run(binary)
		return err
	}
	got, err := p.run(binary, k.launch)
	if err == nil {
		err = compare(got[0], k.want, 0)
	}
	for _, crash := range knownCrashes {
		if slices.Contains(crash.seeds, k.seed) && errors.Is(err, driver.ErrCrash) && strings.Contains(err.Error(), crash.mark) {
			k.faults.add(crash.kind, k.seed)
			if crash.cure == "" {
				return nil
			}
			got, err = driver.Job{Binary: binary, Launches: []*launch.Launch{k.launch}, Setting: crash.cure}.Results()
			if err != nil {
				return err
			}
			return compare(got[0], k.want, 0)
		}
	}
	if err == nil || !p.isPoCL() || got == nil && !errors.Is(err, driver.ErrCrash) {
		return err
	}
	again, againErr := driver.Job{Binary: binary, Launches: []*launch.Launch{k.launch}, Setting: otherMethod}.Results()
	if againErr != nil || compare(again[0], k.want, 0) != nil {
		return err
	}
	if got == nil {
		k.faults.add("PoCL crashes on our binary, and runs it right by its other method", k.seed)
	} else {
		k.faults.add("PoCL runs our binary wrong, and right by its other method", k.seed)
	}
	return nil
}

// driverFaults counts the kernels on which a driver is proven to be at fault.
type driverFaults struct {
	sync.Mutex
	seeds map[string][]uint64
}

// countDriverFaults fails a test that ends with more of one kind than PoCL is known for.
func countDriverFaults(t *testing.T) *driverFaults {
	const percent, spare = 10, 3
	faults := &driverFaults{seeds: map[string][]uint64{}}
	t.Cleanup(func() {
		for kind, seeds := range faults.seeds {
			t.Logf("on %d of %d kernels, %s: %v", len(seeds), *kernelCount, kind, seeds)
			if limit := int(*kernelCount)*percent/100 + spare; len(seeds) > limit {
				t.Errorf("that is over the limit of %d", limit)
			}
		}
	})
	return faults
}

func (f *driverFaults) add(kind string, seed uint64) {
	f.Lock()
	defer f.Unlock()
	f.seeds[kind] = append(f.seeds[kind], seed)
}

func validate(t *testing.T, ir []byte, target ll2spv.Target) {
	t.Helper()
	binary, err := platform{target: target}.compile(ir)
	harness.Check(t, err)
	harness.Check(t, harness.Validate(binary))
}

func keep(t *testing.T, seed uint64, source, ir []byte) {
	if *keepFolder == "" {
		return
	}
	stem := filepath.Join(*keepFolder, fmt.Sprint(seed))
	harness.Check(t, errors.Join(os.MkdirAll(*keepFolder, 0o777), os.WriteFile(stem+".cl", source, 0o666),
		os.WriteFile(stem+".ll", ir, 0o666), os.WriteFile(stem+".json", []byte(random.Launch), 0o666)))
}
