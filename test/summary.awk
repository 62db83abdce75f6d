# Shortens `go test -v` to its failures, the reasons for skips, and a count. With -v logs=1 it also keeps
# what passing tests log.
/^=== (RUN|PAUSE|CONT|NAME)/ { test = $3; next }
/^ *--- PASS/ { passed++; if (logs) show($3); delete logged[$3]; next }
/^ *--- SKIP/ { skipped++; next }
/^ *--- FAIL/ { failed++; if (/^-/) print; show($3); next }
/^PASS$|no test files/ { next }
/: skipped: / { sub(/.*: skipped: /, ""); reasons[$0]++; next }
/^    / && test { logged[test] = logged[test] "\n" $0; next }
{ print; fflush() }
END {
	for (reason in reasons) printf "skipped %d: %s\n", reasons[reason], reason
	printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
}

function show(name) {
	if (name in logged) print name logged[name]
	delete logged[name]
	fflush()
}
