package swallowederr

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/symbol"
	"github.com/apilint/apilint/option"
)

// A library is a family of logging packages with one way to call them.
type library int

const (
	noLibrary library = iota
	stdLog
	slogLibrary
	klogLibrary // and glog, from which it was forked
	logrLibrary
	zapLibrary
	logrusLibrary
	zerologLibrary
	kitLibrary
)

var libraries = map[string]library{
	"log":                             stdLog,
	"log/slog":                        slogLibrary,
	"golang.org/x/exp/slog":           slogLibrary,
	"k8s.io/klog":                     klogLibrary,
	"k8s.io/klog/v2":                  klogLibrary,
	"github.com/golang/glog":          klogLibrary,
	"github.com/go-logr/logr":         logrLibrary,
	"go.uber.org/zap":                 zapLibrary,
	"github.com/sirupsen/logrus":      logrusLibrary,
	"github.com/rs/zerolog":           zerologLibrary,
	"github.com/rs/zerolog/log":       zerologLibrary,
	"github.com/go-kit/log":           kitLibrary,
	"github.com/go-kit/log/level":     kitLibrary,
	"github.com/go-kit/kit/log":       kitLibrary,
	"github.com/go-kit/kit/log/level": kitLibrary,
}

const logrLogger = "github.com/go-logr/logr.Logger"

func libraryOf(object types.Object) library { return libraries[symbol.PackagePath(object)] }

func isLoggingPackage(fn *types.Func) bool { return libraryOf(fn) != noLibrary }

// logLevel returns the level of a call that writes a log entry. It fails for any
// other call, and where the level is not known until the program runs.
func (c *checker) logLevel(call *ast.CallExpr) (Level, bool) {
	callee := named(c.info, call.Fun)
	if callee == nil {
		return "", false
	}
	if len(c.options.Loggers) > 0 && slices.Contains(c.options.Loggers, option.Symbol(symbol.Name(callee))) {
		if level, ok := levelNamed(callee.Name()); ok {
			return level, true
		}
		return LevelError, true
	}
	fn, ok := callee.(*types.Func)
	if !ok {
		return "", false
	}
	switch lib := libraryOf(fn); {
	case lib == noLibrary:
		return "", false
	case lib == kitLibrary && fn.Name() == "Log":
		return c.kitLevel(call)
	case lib == kitLibrary || fn.Signature().Results().Len() > 0: // zap.Error(err) only builds a field
		return "", false
	case lib == zerologLibrary:
		return c.zerologLevel(fn, call)
	default:
		return c.levelOfMethod(lib, fn, call)
	}
}

func (c *checker) levelOfMethod(lib library, fn *types.Func, call *ast.CallExpr) (Level, bool) {
	receiver := fn.Signature().Recv()
	switch {
	case lib == klogLibrary && receiver != nil && strings.HasSuffix(symbol.TypeName(receiver.Type()), ".Verbose"):
		return LevelDebug, true
	case strings.HasPrefix(fn.Name(), "Print") && lib == logrusLibrary:
		return LevelInfo, true
	case strings.HasPrefix(fn.Name(), "Print"):
		return LevelError, true
	case strings.HasPrefix(fn.Name(), "Log"): // logger.Log(ctx, slog.LevelError, ...)
		return c.levelArgument(call.Args[:min(2, len(call.Args))])
	}
	return levelNamed(fn.Name())
}

// levelNamed reads the level off a name such as Errorf, WarnContext or InfoLevel.
func levelNamed(name string) (Level, bool) {
	name = strings.TrimPrefix(strings.ToLower(name), "level")
	for _, known := range []struct {
		prefix string
		level  Level
	}{
		{"err", LevelError}, {"warn", LevelWarn}, {"info", LevelInfo}, {"debug", LevelDebug}, {"trace", LevelDebug},
		{"fatal", levelFatal}, {"panic", levelFatal}, {"dpanic", levelFatal}, {"exit", levelFatal},
	} {
		if strings.HasPrefix(name, known.prefix) {
			return known.level, true
		}
	}
	return "", false
}

// levelArgument finds a constant such as slog.LevelError or zap.WarnLevel.
func (c *checker) levelArgument(args []ast.Expr) (Level, bool) {
	for _, arg := range args {
		if constant, ok := named(c.info, arg).(*types.Const); ok && strings.HasSuffix(symbol.TypeName(constant.Type()), ".Level") {
			return levelNamed(constant.Name())
		}
	}
	return "", false
}

// zerologLevel walks back to the start of log.Error().Err(err).Msg("...").
func (c *checker) zerologLevel(fn *types.Func, call *ast.CallExpr) (Level, bool) {
	if strings.HasPrefix(fn.Name(), "Print") {
		return LevelDebug, true
	}
	for isEventMethod(fn) {
		receiver := receiverOf(c.info, call)
		if receiver == nil {
			return "", false
		}
		if call = asCall(c.definition(receiver)); call == nil {
			return "", false
		}
		fn = symbol.Callee(c.info, call)
	}
	switch {
	case fn == nil || libraryOf(fn) != zerologLibrary:
		return "", false
	case fn.Name() == "Log":
		return LevelError, true
	case fn.Name() == "WithLevel":
		return c.levelArgument(call.Args)
	}
	return levelNamed(fn.Name())
}

func isEventMethod(fn *types.Func) bool {
	return fn != nil && strings.HasPrefix(symbol.Name(fn), "github.com/rs/zerolog.Event.")
}

// kitLevel finds the level in level.Error(logger).Log(...), or among the pairs.
func (c *checker) kitLevel(call *ast.CallExpr) (Level, bool) {
	logger := receiverOf(c.info, call)
	for {
		if level, ok := c.levelPair(call.Args); ok {
			return level, true
		}
		if logger == nil {
			return LevelError, true
		}
		if call = asCall(c.definition(logger)); call == nil || libraryOf(named(c.info, call.Fun)) != kitLibrary || len(call.Args) == 0 {
			return LevelError, true
		}
		if level, ok := levelNamed(named(c.info, call.Fun).Name()); ok {
			return level, true
		}
		logger = call.Args[0] // log.With(logger, ...)
	}
}

// levelPair matches "level", "debug" and level.Key(), level.DebugValue().
func (c *checker) levelPair(args []ast.Expr) (Level, bool) {
	for i, arg := range args {
		if key, _ := constantString(c.info, arg); key == "level" && i+1 < len(args) {
			value, _ := constantString(c.info, args[i+1])
			if level, ok := levelNamed(value); ok {
				return level, true
			}
		}
		if call := asCall(arg); call != nil && len(call.Args) == 0 && libraryOf(named(c.info, call.Fun)) == kitLibrary {
			if level, ok := levelNamed(named(c.info, call.Fun).Name()); ok {
				return level, true
			}
		}
	}
	return "", false
}
