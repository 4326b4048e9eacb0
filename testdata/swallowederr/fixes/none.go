package fixes

import (
	"context"
	"log/slog"

	"go.uber.org/zap"
	"k8s.io/klog/v2"
)

func noMessage(ctx context.Context) {
	err := work()
	klog.Error(err)         // want `only logs`
	klog.Errorf("%v", err)  // want `only logs`
	klog.ErrorS(err, "")    // want `only logs`
	klog.Error(err.Error()) // want `only logs`
}

func wouldBeUnused() {
	logger := slog.Default()
	logger.Error("First failed", "err", work())  // want `only logs`
	logger.Error("Second failed", "err", work()) // want `only logs`
}

func wouldLoseSomething(ctx context.Context, z *zap.Logger, field zap.Field, name string) {
	z.Error("Failed", zap.Error(work()), field)      // want `only logs`
	klog.Errorf("failed: %v" /* on disk */, work())  // want `only logs`
	klog.Errorf("got %v for %s", work(), name)       // want `only logs`
	defer klog.ErrorS(work(), "Failed to come back") // want `only logs`
}
