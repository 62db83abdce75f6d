# Shortens `go test -v` to its logs and failures, the reasons for skips, and a count.
/^ *--- PASS/ { passed++; next }
/^ *--- SKIP/ { skipped++; next }
/^ *--- FAIL/ { failed++; if (/^ /) next }
/^=== (RUN|PAUSE|CONT|NAME)/ { test = $3; next }
/^PASS$|no test files/ { next }
/: skipped: / { sub(/.*: skipped: /, ""); reasons[$0]++; next }
/^ +[a-z_]+\.go:[0-9]+: / && test { print test; test = "" }
{ print; fflush() }
END {
	for (reason in reasons) printf "skipped %d: %s\n", reasons[reason], reason
	printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
}
