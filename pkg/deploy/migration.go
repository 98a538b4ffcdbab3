package deploy

import (
	"context"
	"fmt"
	"time"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/object"
)

// migrateStorage advances the storage version migration of each CRD that has one.
func (s *syncOperation) migrateStorage(ctx context.Context) {
	for _, plan := range s.plans {
		if plan.entry.MigrationState != "" && plan.entry.ServedVersion != "" {
			s.advanceMigration(ctx, plan)
			s.entries[plan.Ref] = plan.entry
		}
	}
}

func (s *syncOperation) advanceMigration(ctx context.Context, plan *objectPlan) {
	storageVersion := object.DescribeCRD(plan.Content).Stored.Version
	if plan.entry.MigrationState == commonv1.MigrationPending {
		plan.entry.MigrationState = commonv1.MigrationRunning
	} else {
		progress, err := s.migrator.MigrateStorage(ctx, s.cache.Cache, plan.Object, plan.entry.Generation)
		switch {
		case err != nil:
			s.result.addError(fmt.Errorf("migrating the objects of %s: %w", plan.Ref, err))
		case progress.Completed:
			// Without a digest the CRD is applied again, now without the versions that were retained for the migration.
			plan.entry.MigrationState, plan.entry.DesiredDigest = "", ""
			s.crdPlanner.Invalidate(plan.Name)
		case len(progress.Rejections) > 0:
			// The component works with both versions stored, and one user's object must not make it unready.
			s.result.Warnings = append(s.result.Warnings, conditions.NewStatusErrorf(conditions.ObjectRejected,
				"%d objects of %s cannot be migrated to version %s, such as %s; correct or delete them",
				len(progress.Rejections), plan.Ref, storageVersion, progress.Rejections[0]).WithRequeueAfter(time.Until(progress.RetryTime)))
			return
		}
	}
	s.result.addError(conditions.NewStatusErrorf(conditions.Migrating, "the objects of %s are being migrated to version %s",
		plan.Ref, storageVersion).WithRequeueAfter(shortRequeueInterval))
}
