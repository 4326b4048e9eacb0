// Package fixes has log calls to turn into handler calls.
package fixes

import (
	"context"
	"log/slog"

	kitlog "github.com/go-kit/log"
	"github.com/go-kit/log/level"
	"github.com/rs/zerolog"
	"github.com/sirupsen/logrus"
	"go.uber.org/zap"
	"k8s.io/klog/v2"
)

var work func() error

func withContext(ctx context.Context, name string) {
	err := work()
	klog.ErrorS(err, "Failed", // want `only logs`
		"name", name, // the user's
	)
	klog.FromContext(ctx).Error(err, "Failed") // want `only logs`

	klog.Errorf("cannot save 100%%, err: %v\n", err) // want `only logs`

	klog.Errorf("cannot save %s: %s", name, err.Error()) // want `only logs`

	klog.Errorf("got %v for %s", err, name) // want `only logs`

	klog.Error("cannot save: " + err.Error()) // want `only logs`
}

func onlyUseOfTheLogger(ctx context.Context) {
	logger := klog.FromContext(ctx)
	logger.Error(work(), "Failed") // want `only logs`
}

func loggerWithValues(ctx context.Context, logger klog.Logger, pairs []any) {
	logger.WithValues("a", 1).Error(work(), "Failed", pairs...) // want `only logs`
}

func libraries(ctx context.Context, z *zap.Logger, zero zerolog.Logger, kit kitlog.Logger) {
	err := work()
	slog.ErrorContext(ctx, "Failed", "a", 1, slog.Any("err", err)) // want `only logs`

	z.With(zap.Int("a", 1)).Error("Failed", zap.Error(err)) // want `only logs`

	logrus.WithError(err).WithFields(logrus.Fields{"a": 1}).Error("Failed") // want `only logs`

	zero.Error().Err(err).Int("a", 1).Msgf("Failed %d times", 2) // want `only logs`

	level.Error(kit).Log("msg", "Failed", "a", 1, "err", err) // want `only logs`
}
