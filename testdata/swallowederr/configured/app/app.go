package app

import (
	"context"
	"log/slog"

	"example.com/swallowederr/configured/errs"
	"example.com/swallowederr/configured/logging"
)

func Run(ctx context.Context, logger logging.Logger, work func() error) {
	logger.Problem(work()) // want `pass it to errs.Report\(ctx, \.\.\.\)`

	logger.Warnf("failed: %v", work()) // want `only logs`

	logger.Debugf("failed: %v", work())
	slog.Warn("Failed", "err", work()) // want `only logs`

	slog.Info("Failed", "err", work())
	errs.Report(ctx, work())
}
