//go:build conformance

package conformance

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ll2spv/test/driver"
	"ll2spv/test/harness"
	"ll2spv/test/piglit"
)

const piglitFolder = "../build/suites/piglit"

// overruns matches the files whose launches give a kernel less memory than it uses, as the interpreter finds.
var overruns = regexp.MustCompile(
	`/(vload(_half-float|-\w+)-(local|private)|bswap|clz-optimizations|constant-load|pyrit-wpa-psk)\.cl/`)

// TestPiglit runs the programs of Mesa's suite, and fails for any outcome but the known one.
func TestPiglit(t *testing.T) {
	known, table := readKnownFailures(t), newTally(t)
	harness.Check(t, filepath.WalkDir(piglitFolder, func(path string, _ fs.DirEntry, err error) error {
		name, extension := filepath.Base(path), filepath.Ext(path)
		// The one that should skip tests piglit itself, with a work-group that no device allows.
		if extension != ".cl" && extension != ".program_test" || strings.Contains(name, "should-skip") {
			return err
		}
		program, err := piglit.Read(path)
		if err != nil || program.Config["device_regex"] != "" {
			return err
		}
		for _, clang := range []harness.Clang{harness.Modern, harness.Old} {
			t.Run(fmt.Sprint(name, "-", clang), func(t *testing.T) {
				t.Parallel()
				runPiglit(t, program, clang, known[name], table)
			})
		}
		return nil
	}))
}

func piglitGroup(program *piglit.Program) string {
	switch {
	case program.Config["need_image_support"] != "":
		return "images"
	case program.Config["program_source_file"] != "":
		return ".program_test files"
	}
	return ".cl files"
}

func runPiglit(t *testing.T, program *piglit.Program, clang harness.Clang, failsOn []string, table *tally) {
	flags, sourceOptions := strings.Fields(program.Config["build_options"]), program.Config["build_options"]
	if program.Config["clc_version_min"] == "20" {
		flags, sourceOptions = append(flags, "-cl-std=CL2.0"), sourceOptions+" -cl-std=CL3.0"
	}
	flags = append(flags, "-Wno-error=incompatible-pointer-types")
	ir := toIR(t, clang, program.Source, flags...)
	t.Run("bitcode", func(t *testing.T) { checkBitcode(t, toBitcode(t, clang, program.Source, flags...), ir) })
	onEachPlatform(t, func(t *testing.T, p platform) {
		if !p.takes(clang) {
			validate(t, ir, p.target)
			return
		}
		results, err := p.compileAndRun(ir, program.Launches()...)
		harness.CheckInstalled(t, err)
		if err == nil || errors.Is(err, errOverrun) && overruns.MatchString(t.Name()) {
			err = program.Check(results)
		}
		table.add(fmt.Sprint(clang, ", ", piglitGroup(program)), p.String(), err == nil)
		switch isKnown := slices.Contains(failsOn, p.String()) || slices.Contains(failsOn, "all"); {
		case err == nil && isKnown:
			t.Error("passes: take it out of piglit/known-failures.txt")
		case err != nil && !isKnown:
			t.Errorf("%v\nThe OpenCL driver's own build: %s", err, fromSource(program, sourceOptions))
		}
	})
}

func fromSource(program *piglit.Program, options string) string {
	results, err := driver.RunSource(program.Source, "-w "+options, program.Launches()...)
	if err == nil {
		err = program.Check(results)
	}
	if err == nil {
		return "right"
	}
	return fmt.Sprintf("%.200s", err)
}

// readKnownFailures returns the platforms on which each file is known to fail.
func readKnownFailures(t *testing.T) map[string][]string {
	text, err := os.ReadFile("piglit/known-failures.txt")
	harness.Check(t, err)
	known := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0] != "#" {
			known[fields[0]] = append(known[fields[0]], fields[1:]...)
		}
	}
	return known
}
