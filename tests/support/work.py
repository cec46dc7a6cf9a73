"""A worker's two moves, each in a transaction of its own."""

from uuid import UUID

from approvals.services.work import Look, work_alone


def work_lease(run_id, capacity=None):
    return work_alone(Look(UUID(str(run_id)), capacity))


def work_hand_in(call, result, *, wants_more):
    return work_alone(Look(call.run.id, done=(call.work, result), wants_more=wants_more))
