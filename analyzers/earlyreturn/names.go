package earlyreturn

import "github.com/apilint/apilint/analyzers/internal/words"

func namesCheck(name string) bool {
	return words.Has(name, "validate", "validates", "validation", "validator", "valid", "check", "verify")
}

func namesParser(name string) bool {
	return words.Has(name, "parse", "compile", "unmarshal", "decode", "atoi", "unquote", "split", "match", "as", "new", "from")
}

func namesConstructor(name string) bool {
	return words.Has(name, "err", "error", "errorf", "wrap", "wrapf", "invalid", "forbidden", "fail", "failure")
}

func namesStore(name string) bool {
	return words.Has(name, "insert", "add", "append", "put", "push", "set", "store", "delete")
}

func namesLog(name string) bool {
	return words.Has(name, "log", "logf", "print", "printf", "println", "debug", "debugf", "info", "infof", "warn", "warnf", "warning", "warningf", "error", "errorf")
}

func namesFeatureGate(name string) bool {
	return words.Has(name, "feature", "features", "featuregate", "gate", "gates")
}

func namesBudget(name string) bool { return words.Has(name, "budget", "cost") }
