// Package loggers calls each known library at a level that counts and at one that does not.
package loggers

import (
	"context"
	"log"
	"log/slog"

	kitlog "github.com/go-kit/log"
	"github.com/go-kit/log/level"
	"github.com/go-logr/logr"
	"github.com/golang/glog"
	"github.com/rs/zerolog"
	zlog "github.com/rs/zerolog/log"
	"github.com/sirupsen/logrus"
	"go.uber.org/zap"
	"k8s.io/klog/v2"
)

var work func() error

func standard(ctx context.Context, l *log.Logger, s *slog.Logger, at slog.Level) {
	err := work()
	log.Println(err)                                        // want `only logs`
	l.Printf("%v", err)                                     // want `only logs`
	s.ErrorContext(ctx, "Failed", slog.Any("err", err))     // want `only logs`
	s.With("err", err).Error("Failed")                      // want `only logs`
	s.LogAttrs(ctx, slog.LevelError, "", slog.Any("", err)) // want `only logs`
	s.Log(ctx, slog.LevelInfo, "Failed", "err", err)
	slog.Warn("Failed", "err", err)
	s.Log(ctx, at, "Failed", "err", work())
}

func standardExits(l *log.Logger) {
	l.Print(work())
	l.Fatal(work())
}

func kubernetes(l logr.Logger) {
	err := work()
	klog.ErrorSDepth(1, err, "Failed") // want `only logs`
	glog.Errorln(err)                  // want `only logs`
	l.V(4).Error(err, "Failed")        // want `only logs`
	l.Error(nil, "Failed", "err", err) // want `only logs`
	with := l.WithValues("err", err)
	with.Error(nil, "Failed") // want `only logs`
	with.Info("Failed")
	verbose := klog.V(2)
	verbose.ErrorS(err, "Failed")
	glog.V(2).Info(err)
	glog.Warning(err)
}

func uber(l *zap.Logger) {
	err := work()
	l.Error("Failed", zap.NamedError("cause", err)) // want `only logs`
	l.With(zap.Error(err)).Error("Failed")          // want `only logs`
	l.Log(zap.ErrorLevel, "Failed", zap.Error(err)) // want `only logs`
	l.Sugar().Errorw("Failed", "err", err)          // want `only logs`
	l.Sugar().Warnf("%v", err)
	l.Info("Failed", zap.Error(err))
}

func sirupsen(l logrus.FieldLogger) {
	err := work()
	logrus.Errorf("%v", err)                                // want `only logs`
	l.Error(err)                                            // want `only logs`
	l.WithError(err).Error("Failed")                        // want `only logs`
	l.WithFields(logrus.Fields{"err": err}).Error("Failed") // want `only logs`
	l.WithError(err).Warn("Failed")
	l.Print(err)
}

func zero(l zerolog.Logger) {
	err := work()
	zlog.Error().Err(err).Str("a", "b").Msg("Failed") // want `only logs`
	l.Err(err).Send()                                 // want `only logs`
	l.Log().Msgf("%v", err)                           // want `only logs`
	l.WithLevel(zerolog.ErrorLevel).Err(err).Send()   // want `only logs`
	event := l.Error().Err(err)
	event.Send() // want `only logs`
	l.Warn().Err(err).Send()
	zlog.Debug().Err(err).Send()
	l.Print(err)
}

func zeroExits(l zerolog.Logger) {
	l.Err(work()).Send()
	l.Fatal().Msg("Giving up")
}

func kit(l kitlog.Logger) {
	err := work()
	level.Error(l).Log("msg", "Failed", "err", err) // want `only logs`
	_ = l.Log("err", err)                           // want `only logs`
	level.Warn(l).Log("err", err)
	quiet := kitlog.With(level.Debug(l), "a", "b")
	quiet.Log("err", err)
	l.Log("level", "info", "err", err)
	l.Log(level.Key(), level.DebugValue(), "err", err)
}
