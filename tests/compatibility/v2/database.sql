CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;
COMMENT ON EXTENSION pg_trgm IS 'text similarity measurement and index searching based on trigrams';
CREATE FUNCTION public._pgtrigger_should_ignore(trigger_name name) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
                DECLARE
                    _pgtrigger_ignore TEXT[];
                    _result BOOLEAN;
                BEGIN
                    BEGIN
                        SELECT INTO _pgtrigger_ignore
                            CURRENT_SETTING('pgtrigger.ignore');
                        EXCEPTION WHEN OTHERS THEN
                    END;
                    IF _pgtrigger_ignore IS NOT NULL THEN
                        SELECT trigger_name = ANY(_pgtrigger_ignore)
                        INTO _result;
                        RETURN _result;
                    ELSE
                        RETURN FALSE;
                    END IF;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_immutable_09561() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_immutable_32e05() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    RAISE EXCEPTION 'pgtrigger: Cannot update or delete rows from % table', TG_TABLE_NAME;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_never_altered_1d2d6() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_never_altered_65f8a() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_never_deleted_3df5a() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    RAISE EXCEPTION 'pgtrigger: Cannot delete rows from % table', TG_TABLE_NAME;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_never_truncated_405d7() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    RAISE EXCEPTION 'pgtrigger: Cannot truncate the % table', TG_TABLE_NAME;
                END;
            $$;
CREATE FUNCTION public.pgtrigger_totals_follow_08029() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
                
                BEGIN
                    IF ("public"._pgtrigger_should_ignore(TG_NAME) IS TRUE) THEN
                        IF (TG_OP = 'DELETE') THEN
                            RETURN OLD;
                        ELSE
                            RETURN NEW;
                        END IF;
                    END IF;
                    IF (OLD.agent_id, CASE WHEN starts_with(OLD.agent_id, 'person:') THEN OLD.team ELSE '' END, OLD.action, OLD.currency, OLD.status IN ('accepted', 'compensated', 'partial', 'running', 'succeeded', 'unknown'), OLD.sent_at, 1, coalesce(OLD.amount, 0)) IS DISTINCT FROM (NEW.agent_id, CASE WHEN starts_with(NEW.agent_id, 'person:') THEN NEW.team ELSE '' END, NEW.action, NEW.currency, NEW.status IN ('accepted', 'compensated', 'partial', 'running', 'succeeded', 'unknown'), NEW.sent_at, 1, coalesce(NEW.amount, 0)) THEN IF OLD.sent_at IS NOT NULL THEN INSERT INTO approvals_sentchange (agent, team, action, currency, is_counted, at, count, amount) VALUES (OLD.agent_id, CASE WHEN starts_with(OLD.agent_id, 'person:') THEN OLD.team ELSE '' END, OLD.action, OLD.currency, OLD.status IN ('accepted', 'compensated', 'partial', 'running', 'succeeded', 'unknown'), OLD.sent_at, -1, -coalesce(OLD.amount, 0)); END IF; IF NEW.sent_at IS NOT NULL THEN INSERT INTO approvals_sentchange (agent, team, action, currency, is_counted, at, count, amount) VALUES (NEW.agent_id, CASE WHEN starts_with(NEW.agent_id, 'person:') THEN NEW.team ELSE '' END, NEW.action, NEW.currency, NEW.status IN ('accepted', 'compensated', 'partial', 'running', 'succeeded', 'unknown'), NEW.sent_at, 1, coalesce(NEW.amount, 0)); END IF; END IF; RETURN NULL;
                END;
            $$;
CREATE TABLE public.account_emailaddress (
    id integer NOT NULL,
    email character varying(254) NOT NULL,
    verified boolean NOT NULL,
    "primary" boolean NOT NULL,
    user_id bigint NOT NULL
);
ALTER TABLE public.account_emailaddress ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.account_emailaddress_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.account_emailconfirmation (
    id integer NOT NULL,
    created timestamp with time zone NOT NULL,
    sent timestamp with time zone,
    key character varying(64) NOT NULL,
    email_address_id integer NOT NULL
);
ALTER TABLE public.account_emailconfirmation ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.account_emailconfirmation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_agent (
    name text NOT NULL,
    actions jsonb,
    tasks jsonb,
    may_declare boolean NOT NULL,
    is_active boolean NOT NULL,
    feed_length bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    team text DEFAULT ''::text NOT NULL,
    team_changed_at timestamp with time zone
);
CREATE TABLE public.approvals_apikey (
    id bigint NOT NULL,
    digest text NOT NULL,
    hint text NOT NULL,
    label text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    last_used_at timestamp with time zone,
    expires_at timestamp with time zone,
    revoked_at timestamp with time zone,
    agent_id text,
    user_id bigint,
    CONSTRAINT key_has_one_owner CHECK ((((agent_id IS NULL) OR (user_id IS NULL)) AND (1 = (
CASE
    WHEN (agent_id IS NULL) THEN 1
    ELSE 0
END +
CASE
    WHEN (user_id IS NULL) THEN 1
    ELSE 0
END)))),
    CONSTRAINT no_key_for_a_persons_agent CHECK ((NOT (agent_id ~~ 'person:%'::text)))
);
ALTER TABLE public.approvals_apikey ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_apikey_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_attempt (
    id bigint NOT NULL,
    number integer NOT NULL,
    action text NOT NULL,
    idempotency_key text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    lease_until timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    verdict text NOT NULL,
    detail text NOT NULL,
    status_code integer,
    late_reply text NOT NULL,
    step_id uuid NOT NULL
);
ALTER TABLE public.approvals_attempt ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_attempt_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_bookentry (
    id bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    record jsonb,
    in_period boolean,
    reconciliation_id bigint NOT NULL
);
ALTER TABLE public.approvals_bookentry ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_bookentry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_callback (
    id bigint NOT NULL,
    connection text NOT NULL,
    delivery_id text NOT NULL,
    body jsonb,
    trusted boolean NOT NULL,
    received_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    lease uuid
);
ALTER TABLE public.approvals_callback ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_callback_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_catalogversion (
    number integer NOT NULL,
    source text NOT NULL,
    filename text NOT NULL,
    applied_by text NOT NULL,
    applied_at timestamp with time zone NOT NULL
);
CREATE TABLE public.approvals_channelstate (
    name text NOT NULL,
    resting_until timestamp with time zone,
    gone_in_version integer
);
CREATE TABLE public.approvals_connectionrest (
    connection text NOT NULL,
    until timestamp with time zone NOT NULL
);
CREATE TABLE public.approvals_counted (
    id bigint NOT NULL,
    figure text NOT NULL,
    name text NOT NULL,
    outcome text NOT NULL,
    currency text NOT NULL,
    amount bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    decision_id bigint,
    run_id uuid NOT NULL,
    step_id uuid,
    team text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.approvals_counted ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_counted_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_decision (
    id bigint NOT NULL,
    by text NOT NULL,
    decision text NOT NULL,
    revision integer NOT NULL,
    note text NOT NULL,
    args jsonb NOT NULL,
    rules jsonb NOT NULL,
    requested_at timestamp with time zone,
    at timestamp with time zone NOT NULL,
    run_id uuid NOT NULL,
    step_id uuid NOT NULL,
    on_behalf_of text DEFAULT ''::text NOT NULL,
    via text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.approvals_decision ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_decision_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_declaration (
    id bigint NOT NULL,
    name text NOT NULL,
    body text NOT NULL,
    declared_at timestamp with time zone NOT NULL,
    agent_id text NOT NULL
);
ALTER TABLE public.approvals_declaration ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_declaration_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_delivery (
    id bigint NOT NULL,
    channel text NOT NULL,
    recipient text NOT NULL,
    event text NOT NULL,
    payload jsonb NOT NULL,
    mergeable boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    status text NOT NULL,
    message_id uuid NOT NULL,
    digest_size integer NOT NULL,
    due_at timestamp with time zone,
    lease uuid,
    tries integer NOT NULL,
    first_tried_at timestamp with time zone,
    last_error text NOT NULL,
    finished_at timestamp with time zone,
    run_id uuid,
    team text DEFAULT ''::text NOT NULL,
    card_id uuid,
    CONSTRAINT delivery_unfinished_is_due CHECK ((((status = ANY (ARRAY['pending'::text, 'sending'::text])) OR (due_at IS NULL)) AND (1 = (
CASE
    WHEN (status = ANY (ARRAY['pending'::text, 'sending'::text])) THEN 1
    ELSE 0
END +
CASE
    WHEN (due_at IS NULL) THEN 1
    ELSE 0
END))))
);
ALTER TABLE public.approvals_delivery ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_delivery_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_discrepancy (
    id bigint NOT NULL,
    books text NOT NULL,
    subject text NOT NULL,
    kind text NOT NULL,
    detail text NOT NULL,
    identifiers jsonb NOT NULL,
    amount bigint,
    currency text NOT NULL,
    at timestamp with time zone NOT NULL,
    step_status text NOT NULL,
    records jsonb NOT NULL,
    earliest timestamp with time zone NOT NULL,
    latest timestamp with time zone NOT NULL,
    facts jsonb NOT NULL,
    shares text[] NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    closed_as text NOT NULL,
    closed_by text NOT NULL,
    note text NOT NULL,
    owner_id bigint,
    run_id uuid,
    step_id uuid,
    found_by_id bigint NOT NULL,
    seen_by_id bigint NOT NULL,
    near_id uuid,
    team text DEFAULT ''::text NOT NULL,
    CONSTRAINT discrepancy_closed_somehow CHECK ((((closed_at IS NULL) OR (NOT (closed_as = ''::text))) AND (1 = (
CASE
    WHEN (closed_at IS NULL) THEN 1
    ELSE 0
END +
CASE
    WHEN (NOT (closed_as = ''::text)) THEN 1
    ELSE 0
END)))),
    CONSTRAINT discrepancy_kind_known CHECK ((kind = ANY (ARRAY['differs'::text, 'missing'::text, 'repeated'::text, 'unrecorded'::text])))
);
ALTER TABLE public.approvals_discrepancy ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_discrepancy_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_droppedreports (
    id bigint NOT NULL,
    reporter uuid NOT NULL,
    count bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    agent_id text NOT NULL
);
ALTER TABLE public.approvals_droppedreports ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_droppedreports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_escalation (
    id uuid NOT NULL,
    "position" integer NOT NULL,
    kind text NOT NULL,
    reason text NOT NULL,
    step_key text NOT NULL,
    key text NOT NULL,
    options jsonb NOT NULL,
    answer text,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    closed_by text NOT NULL,
    run_id uuid NOT NULL,
    team text DEFAULT ''::text NOT NULL,
    on_behalf_of text DEFAULT ''::text NOT NULL,
    field_order jsonb NOT NULL,
    "group" text NOT NULL,
    schema jsonb,
    "values" jsonb,
    CONSTRAINT escalation_kind_known CHECK ((kind = ANY (ARRAY['blocked'::text, 'budget'::text, 'not_done'::text, 'open_items'::text, 'partial'::text, 'question'::text, 'reversed'::text, 'step_failed'::text, 'stuck'::text, 'too_many_open'::text, 'unclaimed'::text, 'undo_failed'::text, 'unknown_outcome'::text])))
);
CREATE TABLE public.approvals_event (
    id bigint NOT NULL,
    sequence integer NOT NULL,
    at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    actor_kind text NOT NULL,
    actor text NOT NULL,
    payload jsonb,
    salt text NOT NULL,
    content_digest text NOT NULL,
    hash text NOT NULL,
    run_id uuid,
    step_id uuid,
    team text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.approvals_event ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_file (
    id bigint NOT NULL,
    key text NOT NULL,
    file_name text NOT NULL,
    media_type text NOT NULL,
    size integer NOT NULL,
    sha256 text NOT NULL,
    content bytea NOT NULL,
    run_id uuid NOT NULL
);
ALTER TABLE public.approvals_file ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_file_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_formreceipt (
    digest text NOT NULL,
    sealed text NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.approvals_intentpart (
    id bigint NOT NULL,
    digest bigint NOT NULL,
    step_id uuid NOT NULL
);
ALTER TABLE public.approvals_intentpart ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_intentpart_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_knownidentity (
    id bigint NOT NULL,
    action text NOT NULL,
    identity jsonb NOT NULL
);
ALTER TABLE public.approvals_knownidentity ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_knownidentity_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_leftout (
    item integer NOT NULL,
    run_id uuid NOT NULL,
    user_id bigint NOT NULL
);
CREATE TABLE public.approvals_mark (
    digest bigint NOT NULL,
    kind text NOT NULL,
    step_id uuid NOT NULL
);
CREATE TABLE public.approvals_nudge (
    id bigint NOT NULL,
    run_id uuid NOT NULL
);
ALTER TABLE public.approvals_nudge ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_nudge_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_observation (
    id bigint NOT NULL,
    call_id text NOT NULL,
    at timestamp with time zone NOT NULL,
    action text NOT NULL,
    session uuid NOT NULL,
    run jsonb NOT NULL,
    step_key text NOT NULL,
    title text NOT NULL,
    args jsonb NOT NULL,
    sensitive jsonb NOT NULL,
    secrets jsonb NOT NULL,
    intent text NOT NULL,
    amount bigint,
    currency text NOT NULL,
    outcome text NOT NULL,
    error text NOT NULL,
    error_kind text NOT NULL,
    verdict text NOT NULL,
    detail text NOT NULL,
    rules jsonb NOT NULL,
    holds jsonb NOT NULL,
    agent_id text NOT NULL,
    catalog_version_id integer,
    declaration_id bigint,
    CONSTRAINT observation_verdict CHECK ((verdict = ANY (ARRAY['allowed'::text, 'asked'::text, 'conflict'::text, 'denied'::text, 'refused'::text, 'replayed'::text])))
);
ALTER TABLE public.approvals_observation ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_observation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_pause (
    id bigint NOT NULL,
    kind text NOT NULL,
    agent text NOT NULL,
    action text NOT NULL,
    connection text NOT NULL,
    note text NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    lifted_by text NOT NULL,
    lifted_at timestamp with time zone,
    tries integer NOT NULL,
    next_try_at timestamp with time zone,
    team text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.approvals_pause ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_pause_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_reconciliation (
    id bigint NOT NULL,
    due_at timestamp with time zone,
    lease uuid,
    books text NOT NULL,
    source text NOT NULL,
    file_name text NOT NULL,
    asked_by text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    since timestamp with time zone NOT NULL,
    until timestamp with time zone NOT NULL,
    listed_since timestamp with time zone NOT NULL,
    listed_until timestamp with time zone NOT NULL,
    listed_parts jsonb NOT NULL,
    phase text NOT NULL,
    "position" jsonb NOT NULL,
    pages integer NOT NULL,
    records integer NOT NULL,
    tries integer NOT NULL,
    waiting text NOT NULL,
    waiting_since timestamp with time zone,
    complete boolean NOT NULL,
    problem text NOT NULL,
    totals jsonb NOT NULL,
    opened integer NOT NULL,
    closed integer NOT NULL,
    settled integer NOT NULL,
    catalog_version_id integer NOT NULL,
    by_team jsonb DEFAULT '{}'::jsonb NOT NULL
);
ALTER TABLE public.approvals_reconciliation ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_reconciliation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_reminder (
    id bigint NOT NULL,
    event text NOT NULL,
    subject text NOT NULL,
    since timestamp with time zone NOT NULL,
    entries jsonb NOT NULL,
    after interval NOT NULL,
    due_at timestamp with time zone,
    run_id uuid NOT NULL,
    lease uuid
);
ALTER TABLE public.approvals_reminder ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_reminder_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_rewind (
    id bigint NOT NULL,
    due_at timestamp with time zone,
    lease uuid,
    since timestamp with time zone NOT NULL,
    until timestamp with time zone NOT NULL,
    actions jsonb NOT NULL,
    revision text NOT NULL,
    note text NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    status text NOT NULL,
    has_withdrawn boolean NOT NULL,
    ended_at timestamp with time zone,
    stopped_by text NOT NULL,
    agent_id text NOT NULL,
    team text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.approvals_rewind ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_rewind_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_rewinditem (
    id bigint NOT NULL,
    "position" integer NOT NULL,
    amount bigint,
    currency text NOT NULL,
    stays text NOT NULL,
    phase text NOT NULL,
    behind_id uuid,
    rewind_id bigint NOT NULL,
    run_id uuid NOT NULL,
    step_id uuid NOT NULL,
    undo_id uuid
);
ALTER TABLE public.approvals_rewinditem ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_rewinditem_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_run (
    id uuid NOT NULL,
    key text NOT NULL,
    title text NOT NULL,
    planned boolean NOT NULL,
    on_failure text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    task text NOT NULL,
    input jsonb NOT NULL,
    metadata jsonb NOT NULL,
    requested_by text NOT NULL,
    participants jsonb NOT NULL,
    status text NOT NULL,
    ended_at timestamp with time zone,
    earlier_ending text NOT NULL,
    rolling_back boolean NOT NULL,
    rollback_gated boolean NOT NULL,
    forgotten_since timestamp with time zone,
    erased_at timestamp with time zone,
    is_sample boolean NOT NULL,
    due_at timestamp with time zone,
    budget jsonb NOT NULL,
    time_used interval NOT NULL,
    clock_since timestamp with time zone,
    stop text NOT NULL,
    idle_at timestamp with time zone,
    checks jsonb NOT NULL,
    checked_at timestamp with time zone,
    checking_since timestamp with time zone,
    check_at timestamp with time zone,
    version integer NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    event_count integer NOT NULL,
    event_head text NOT NULL,
    escalation_count integer NOT NULL,
    faults integer NOT NULL,
    agent_id text NOT NULL,
    catalog_version_id integer,
    left_behind text NOT NULL,
    batch boolean NOT NULL,
    batch_revision integer NOT NULL,
    halt_after integer NOT NULL,
    has_loose_ends boolean NOT NULL,
    last_batch_decision text NOT NULL,
    open_tolerated integer NOT NULL,
    guests jsonb DEFAULT '[]'::jsonb NOT NULL,
    team text DEFAULT ''::text NOT NULL,
    file_count integer NOT NULL,
    CONSTRAINT run_ended_has_time CHECK ((((status = ANY (ARRAY['cancelled'::text, 'compensated'::text, 'completed'::text, 'marked_done'::text])) OR (ended_at IS NULL)) AND (1 = (
CASE
    WHEN (status = ANY (ARRAY['cancelled'::text, 'compensated'::text, 'completed'::text, 'marked_done'::text])) THEN 1
    ELSE 0
END +
CASE
    WHEN (ended_at IS NULL) THEN 1
    ELSE 0
END)))),
    CONSTRAINT run_status_known CHECK ((status = ANY (ARRAY['cancelled'::text, 'compensated'::text, 'compensating'::text, 'completed'::text, 'escalated'::text, 'marked_done'::text, 'running'::text, 'stopped_on_budget'::text])))
);
CREATE TABLE public.approvals_searchterm (
    id bigint NOT NULL,
    text text NOT NULL,
    run_id uuid NOT NULL,
    step_id uuid
);
ALTER TABLE public.approvals_searchterm ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_searchterm_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_sensitivevalue (
    id bigint NOT NULL,
    name text NOT NULL,
    text text NOT NULL,
    term text NOT NULL,
    run_id uuid NOT NULL
);
ALTER TABLE public.approvals_sensitivevalue ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_sensitivevalue_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_sentchange (
    id bigint NOT NULL,
    agent text NOT NULL,
    team text DEFAULT ''::text NOT NULL,
    action text NOT NULL,
    currency text NOT NULL,
    is_counted boolean NOT NULL,
    count bigint NOT NULL,
    amount numeric(38,0) NOT NULL,
    at timestamp with time zone NOT NULL
);
ALTER TABLE public.approvals_sentchange ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_sentchange_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_senttotal (
    id bigint NOT NULL,
    agent text NOT NULL,
    team text DEFAULT ''::text NOT NULL,
    action text NOT NULL,
    currency text NOT NULL,
    is_counted boolean NOT NULL,
    count bigint NOT NULL,
    amount numeric(38,0) NOT NULL,
    span interval NOT NULL,
    start timestamp with time zone NOT NULL
);
ALTER TABLE public.approvals_senttotal ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_senttotal_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_sharedchore (
    due_at timestamp with time zone,
    lease uuid,
    name text NOT NULL
);
CREATE TABLE public.approvals_signincounter (
    cache_key character varying(255) NOT NULL,
    value text NOT NULL,
    expires timestamp with time zone NOT NULL
);
CREATE TABLE public.approvals_signinlink (
    id bigint NOT NULL,
    digest text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    user_id bigint NOT NULL
);
ALTER TABLE public.approvals_signinlink ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_signinlink_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_slackaccount (
    id bigint NOT NULL,
    workspace text NOT NULL,
    member text NOT NULL,
    name text NOT NULL,
    linked_at timestamp with time zone NOT NULL,
    user_id bigint NOT NULL
);
ALTER TABLE public.approvals_slackaccount ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_slackaccount_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_slackcard (
    id uuid NOT NULL,
    channel text NOT NULL,
    conversation text NOT NULL,
    ts text NOT NULL,
    shown text NOT NULL,
    run_id uuid NOT NULL,
    step_id uuid
);
CREATE TABLE public.approvals_slackoffer (
    id bigint NOT NULL,
    workspace text NOT NULL,
    member text NOT NULL,
    name text NOT NULL,
    digest text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
ALTER TABLE public.approvals_slackoffer ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_slackoffer_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_slackseat (
    due_at timestamp with time zone,
    lease uuid,
    name text NOT NULL,
    app text NOT NULL,
    channels jsonb NOT NULL,
    is_connected boolean NOT NULL,
    problem text NOT NULL
);
CREATE TABLE public.approvals_statement (
    reconciliation_id bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.approvals_step (
    id uuid NOT NULL,
    key text NOT NULL,
    "position" integer NOT NULL,
    action text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    idempotency_key text NOT NULL,
    connection text NOT NULL,
    irreversible boolean NOT NULL,
    completable boolean NOT NULL,
    observable boolean NOT NULL,
    sensitive jsonb NOT NULL,
    aliases jsonb NOT NULL,
    purpose text NOT NULL,
    origin text NOT NULL,
    target text NOT NULL,
    replaces text NOT NULL,
    title text NOT NULL,
    reason text NOT NULL,
    args jsonb NOT NULL,
    requested_args jsonb NOT NULL,
    edited boolean NOT NULL,
    intent text NOT NULL,
    amount bigint,
    currency text NOT NULL,
    lock text NOT NULL,
    recipients jsonb NOT NULL,
    after jsonb,
    needs jsonb NOT NULL,
    failed_before jsonb NOT NULL,
    over_budget text NOT NULL,
    status text NOT NULL,
    detail text NOT NULL,
    settled_at timestamp with time zone,
    gated boolean NOT NULL,
    revision integer NOT NULL,
    rules jsonb NOT NULL,
    holds jsonb NOT NULL,
    votes jsonb NOT NULL,
    requested_at timestamp with time zone,
    expires_at timestamp with time zone,
    ready_at timestamp with time zone,
    rejected_by text NOT NULL,
    context jsonb NOT NULL,
    preview jsonb,
    precondition jsonb,
    precondition_met_at timestamp with time zone,
    blocker text NOT NULL,
    holds_lock boolean NOT NULL,
    send_at timestamp with time zone,
    sent_at timestamp with time zone,
    key_first_used_at timestamp with time zone,
    earlier_keys jsonb NOT NULL,
    sends integer NOT NULL,
    attempts integer NOT NULL,
    tries integer NOT NULL,
    fruitless integer NOT NULL,
    sending boolean NOT NULL,
    lease_until timestamp with time zone,
    claim_by timestamp with time zone,
    claims jsonb NOT NULL,
    reports jsonb NOT NULL,
    in_doubt boolean NOT NULL,
    accepted boolean NOT NULL,
    outcome text NOT NULL,
    provider_refused boolean NOT NULL,
    unconfirmed boolean NOT NULL,
    vouched boolean NOT NULL,
    forgotten_since timestamp with time zone,
    contradiction text NOT NULL,
    dismissed text NOT NULL,
    business_status text NOT NULL,
    identifiers jsonb NOT NULL,
    earlier_identifiers jsonb NOT NULL,
    result jsonb,
    done jsonb,
    not_done jsonb,
    problems jsonb NOT NULL,
    probes jsonb NOT NULL,
    verify_until timestamp with time zone,
    watched_since timestamp with time zone,
    observed_at timestamp with time zone,
    observation text NOT NULL,
    handled boolean NOT NULL,
    provoked boolean NOT NULL,
    partial_accepted boolean NOT NULL,
    undo_wanted boolean NOT NULL,
    undo_skipped boolean NOT NULL,
    status_before_undo text NOT NULL,
    remaining text NOT NULL,
    remaining_cleared boolean NOT NULL,
    version integer NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    approver_groups jsonb NOT NULL,
    feed_position bigint,
    agent_id text NOT NULL,
    catalog_version_id integer,
    declaration_id bigint,
    owner_id bigint,
    run_id uuid NOT NULL,
    blocked_until timestamp with time zone,
    is_update boolean NOT NULL,
    undo_outcome text NOT NULL,
    memo text DEFAULT ''::text NOT NULL,
    typed jsonb,
    before jsonb,
    counts_against jsonb NOT NULL,
    deduction jsonb,
    expectation jsonb,
    left_at_provider bigint,
    offsets jsonb NOT NULL,
    rewind text DEFAULT ''::text NOT NULL,
    ahead_of jsonb NOT NULL,
    called_off text NOT NULL,
    goes_on_when_accepted boolean NOT NULL,
    item integer NOT NULL,
    not_before timestamp with time zone,
    scheduled_for timestamp with time zone,
    team text DEFAULT ''::text NOT NULL,
    evidence jsonb NOT NULL,
    CONSTRAINT step_sending_has_lease CHECK (((NOT sending) OR ((lease_until IS NOT NULL) AND (status = 'running'::text)))),
    CONSTRAINT step_settled_has_time CHECK ((((status = ANY (ARRAY['cancelled'::text, 'compensated'::text, 'expired'::text, 'failed'::text, 'partial'::text, 'rejected'::text, 'succeeded'::text])) OR (settled_at IS NULL)) AND (1 = (
CASE
    WHEN (status = ANY (ARRAY['cancelled'::text, 'compensated'::text, 'expired'::text, 'failed'::text, 'partial'::text, 'rejected'::text, 'succeeded'::text])) THEN 1
    ELSE 0
END +
CASE
    WHEN (settled_at IS NULL) THEN 1
    ELSE 0
END)))),
    CONSTRAINT step_status_known CHECK ((status = ANY (ARRAY['accepted'::text, 'cancelled'::text, 'compensated'::text, 'expired'::text, 'failed'::text, 'needs_approval'::text, 'partial'::text, 'ready'::text, 'rejected'::text, 'running'::text, 'succeeded'::text, 'unknown'::text, 'waiting'::text])))
);
CREATE TABLE public.approvals_tally (
    id bigint NOT NULL,
    figure text NOT NULL,
    name text NOT NULL,
    outcome text NOT NULL,
    currency text NOT NULL,
    count bigint NOT NULL,
    amount numeric(38,0) NOT NULL,
    span interval NOT NULL,
    start timestamp with time zone NOT NULL,
    team text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.approvals_tally ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_tally_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_tallycursor (
    id integer NOT NULL,
    event_id bigint NOT NULL,
    gaps jsonb NOT NULL,
    complete_at timestamp with time zone
);
CREATE TABLE public.approvals_user (
    id bigint NOT NULL,
    password character varying(128) NOT NULL,
    last_login timestamp with time zone,
    username character varying(150) NOT NULL,
    email character varying(254) NOT NULL,
    is_active boolean NOT NULL,
    roles jsonb NOT NULL,
    groups jsonb NOT NULL,
    time_zone text NOT NULL,
    theme text NOT NULL,
    sso_identity text NOT NULL,
    session_epoch integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    tell_stand_in_at timestamp with time zone,
    away_from date,
    away_until date,
    groups_missing_since timestamp with time zone,
    stand_in_id bigint
);
ALTER TABLE public.approvals_user ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.approvals_user_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.approvals_workerheartbeat (
    name text NOT NULL,
    threads integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE TABLE public.auth_group (
    id integer NOT NULL,
    name character varying(150) NOT NULL
);
ALTER TABLE public.auth_group ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_group_permissions (
    id bigint NOT NULL,
    group_id integer NOT NULL,
    permission_id integer NOT NULL
);
ALTER TABLE public.auth_group_permissions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_group_permissions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.auth_permission (
    id integer NOT NULL,
    name character varying(255) NOT NULL,
    content_type_id integer NOT NULL,
    codename character varying(100) NOT NULL
);
ALTER TABLE public.auth_permission ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.auth_permission_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_content_type (
    id integer NOT NULL,
    app_label character varying(100) NOT NULL,
    model character varying(100) NOT NULL
);
ALTER TABLE public.django_content_type ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_content_type_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_migrations (
    id bigint NOT NULL,
    app character varying(255) NOT NULL,
    name character varying(255) NOT NULL,
    applied timestamp with time zone NOT NULL
);
ALTER TABLE public.django_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.django_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.django_session (
    session_key character varying(40) NOT NULL,
    session_data text NOT NULL,
    expire_date timestamp with time zone NOT NULL
);
CREATE TABLE public.mfa_authenticator (
    id bigint NOT NULL,
    type character varying(20) NOT NULL,
    data jsonb NOT NULL,
    user_id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    last_used_at timestamp with time zone
);
ALTER TABLE public.mfa_authenticator ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.mfa_authenticator_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.socialaccount_socialaccount (
    id integer NOT NULL,
    provider character varying(200) NOT NULL,
    uid character varying(191) NOT NULL,
    last_login timestamp with time zone NOT NULL,
    date_joined timestamp with time zone NOT NULL,
    extra_data jsonb NOT NULL,
    user_id bigint NOT NULL
);
ALTER TABLE public.socialaccount_socialaccount ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.socialaccount_socialaccount_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.socialaccount_socialapp (
    id integer NOT NULL,
    provider character varying(30) NOT NULL,
    name character varying(40) NOT NULL,
    client_id character varying(191) NOT NULL,
    secret character varying(191) NOT NULL,
    key character varying(191) NOT NULL,
    provider_id character varying(200) NOT NULL,
    settings jsonb NOT NULL
);
ALTER TABLE public.socialaccount_socialapp ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.socialaccount_socialapp_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.socialaccount_socialtoken (
    id integer NOT NULL,
    token text NOT NULL,
    token_secret text NOT NULL,
    expires_at timestamp with time zone,
    account_id integer NOT NULL,
    app_id integer
);
ALTER TABLE public.socialaccount_socialtoken ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.socialaccount_socialtoken_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public.approvals_agent VALUES
	('shopper', NULL, NULL, true, true, 0, '2027-01-02 06:06:48.935411+00', '', NULL),
	('clerk', NULL, NULL, true, true, 0, '2027-01-02 06:06:49.072769+00', '', NULL),
	('rogue', NULL, NULL, false, true, 0, '2027-01-02 06:06:49.093756+00', '', NULL),
	('treasurer', NULL, NULL, false, true, 0, '2027-01-02 06:06:49.129169+00', 'finance', NULL),
	('helper', NULL, NULL, false, true, 0, '2027-01-02 06:06:49.153507+00', '', NULL),
	('person:sam', NULL, NULL, false, false, 0, '2027-01-02 06:08:52.71852+00', '', NULL),
	('person:fay', NULL, NULL, false, false, 0, '2027-01-02 06:20:20.266664+00', '', NULL);
INSERT INTO public.approvals_apikey VALUES
	(12, 'efc33874a34e3cf4625d7b4d96a5b9284d752895dcb89968f2be152ec6e3ace6', 'ovp_e055a7', '', '2027-01-02 06:06:49.278512+00', NULL, '2036-12-30 06:06:49.278304+00', NULL, NULL, 7),
	(13, '731a531dccca5ad9e21dfdc1bcdac6abd6824cfe2ab2107a6542e15da4fc368c', 'ovp_4abc2b', '', '2027-01-02 06:06:49.287308+00', NULL, '2036-12-30 06:06:49.287057+00', NULL, NULL, 8),
	(6, 'c362f75310df317b0efb10fb99716af9b7f7169df5362de45ce7d400305c70d7', 'ova_32f429', '', '2027-01-02 06:06:49.105067+00', '2027-01-02 06:08:53.307281+00', NULL, NULL, 'rogue', NULL),
	(4, 'bbe1746d0dc9dcf41db1fa1888726cd1b3edd3d4e44d42953d6ee20bb9498e1d', 'ovp_0116e7', '', '2027-01-02 06:06:49.057161+00', '2027-01-02 06:20:16.325924+00', '2036-12-30 06:06:49.056853+00', NULL, NULL, 3),
	(3, 'a71963dcef256aec2ac8a80c3365f4598890a1b2172ce20635add171d241ced8', 'ovp_fffdd8', '', '2027-01-02 06:06:49.042541+00', '2027-01-02 06:20:16.692091+00', '2036-12-30 06:06:49.042264+00', NULL, NULL, 2),
	(1, '655c9555830c793f96937b2441e7da031d2abfb7c4072a2ec6c8c21b38ae2b36', 'ova_edd432', '', '2027-01-02 06:06:48.941802+00', '2027-01-02 06:20:16.74691+00', NULL, NULL, 'shopper', NULL),
	(2, '37b4f576299f6bd0b78fa8d8608fb4eed3b156bc59e6859e26a3c8c452e57961', 'ovp_8d924b', '', '2027-01-02 06:06:49.032283+00', '2027-01-02 06:20:16.822337+00', '2036-12-30 06:06:49.031869+00', NULL, NULL, 1),
	(7, '4af0a47c707324564be70284ee3192da94969586dd31ddc5c4eca16c7723596d', 'ova_53b670', '', '2027-01-02 06:06:49.140579+00', '2027-01-02 06:20:17.44599+00', NULL, NULL, 'treasurer', NULL),
	(9, '7e876bb1c0d316a364b340715d715a1a94c347b53f0baa7be4336235d47c23d9', 'ovp_a4036f', '', '2027-01-02 06:06:49.216726+00', '2027-01-02 06:20:17.55593+00', '2036-12-30 06:06:49.216293+00', NULL, NULL, 4),
	(10, 'ed5d4cd0d11752374ac26d53a5fd3965bee470609bd17b01f5e2562f0c7df483', 'ovp_a5d14e', '', '2027-01-02 06:06:49.260387+00', '2027-01-02 06:20:18.086383+00', '2036-12-30 06:06:49.260083+00', NULL, NULL, 5),
	(8, '5bb247d46c73307f4bc4d47d75b564f4bd984d7f6f39df1be0836b38895cf68a', 'ova_6064ac', '', '2027-01-02 06:06:49.167428+00', '2027-01-02 06:20:18.597449+00', NULL, NULL, 'helper', NULL),
	(5, '38ee290772d8d518273a0ea970c5248ae41b874437e4e108a20b83c86f34ed33', 'ova_4b7992', '', '2027-01-02 06:06:49.082823+00', '2027-01-02 06:20:20.419467+00', NULL, NULL, 'clerk', NULL),
	(11, '3cf4764a60b1cda387e078ed61fef7ac463ced7e76d1b3b58bc77e809a60d683', 'ovp_311622', '', '2027-01-02 06:06:49.270426+00', '2027-01-02 06:20:42.158559+00', '2036-12-30 06:06:49.270227+00', NULL, NULL, 6);
INSERT INTO public.approvals_attempt VALUES
	(1, 1, 'charge_card', '599b777e-57c1-5004-942d-0799b0459f19', '2027-01-02 06:06:51.064132+00', '2027-01-02 06:07:06.064132+00', '2027-01-02 06:06:51.177589+00', 'succeeded', 'The provider reports settled', 201, '', '599b777e-57c1-5004-942d-0799b0459f19'),
	(2, 1, 'ship', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c', '2027-01-02 06:06:51.177589+00', '2027-01-02 06:07:06.177589+00', '2027-01-02 06:06:51.243311+00', 'succeeded', 'The provider reports shipped', 201, '', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c'),
	(3, 1, 'charge_card', '3ccad99f-8330-5c52-89b7-a292160ad8d6', '2027-01-02 06:06:51.388515+00', '2027-01-02 06:07:06.388515+00', '2027-01-02 06:06:51.431179+00', 'succeeded', 'The provider reports settled', 201, '', '3ccad99f-8330-5c52-89b7-a292160ad8d6'),
	(4, 1, 'ship', '58bcf8cd-df19-5464-a05d-76a82bf922be', '2027-01-02 06:06:51.431179+00', '2027-01-02 06:07:06.431179+00', '2027-01-02 06:06:51.490652+00', 'failed', 'The provider reports declined', 201, '', '58bcf8cd-df19-5464-a05d-76a82bf922be'),
	(5, 1, 'refund_charge', 'dfe4d34b-c9fe-5042-996c-f05bb122376a', '2027-01-02 06:06:51.490652+00', '2027-01-02 06:07:06.490652+00', '2027-01-02 06:06:51.567333+00', 'succeeded', 'The provider reports refunded', 201, '', 'dfe4d34b-c9fe-5042-996c-f05bb122376a'),
	(6, 1, 'pay_out', 'b545e48a-c3b9-5cad-8add-cd9e816d0480', '2027-01-02 06:08:51.968661+00', '2027-01-02 06:09:06.968661+00', '2027-01-02 06:08:52.044908+00', 'succeeded', 'The provider reports paid', 201, '', 'b545e48a-c3b9-5cad-8add-cd9e816d0480'),
	(7, 1, 'pay_out', '7eee472f-ec20-58c1-bccf-61574af0db2b', '2027-01-02 06:08:52.450104+00', '2027-01-02 06:09:07.450104+00', '2027-01-02 06:08:52.471928+00', 'succeeded', 'The provider reports paid', 201, '', '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(8, 1, 'charge_card', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', '2027-01-02 06:08:52.529684+00', '2027-01-02 06:09:07.529684+00', '2027-01-02 06:08:52.556984+00', 'succeeded', 'The provider reports settled', 201, '', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a'),
	(9, 1, 'refund_order', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36', '2027-01-02 06:08:52.826105+00', '2027-01-02 06:09:07.826105+00', '2027-01-02 06:08:52.888082+00', 'succeeded', 'The provider reports refunded', 201, '', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(10, 1, 'change_address', 'c851f1dc-b069-5d9c-8ac4-1471011f225f', '2027-01-02 06:08:53.048112+00', '2027-01-02 06:09:08.048112+00', '2027-01-02 06:08:53.076762+00', 'succeeded', '201 Created', 201, '', 'c851f1dc-b069-5d9c-8ac4-1471011f225f'),
	(11, 1, 'change_address', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2', '2027-01-02 06:08:53.194254+00', '2027-01-02 06:09:08.194254+00', '2027-01-02 06:08:53.229721+00', 'succeeded', '201 Created', 201, '', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2'),
	(12, 1, 'charge_card', 'b1451820-f9bb-547c-9c6d-f92543fae245', '2027-01-02 06:08:53.397842+00', '2027-01-02 06:09:08.397842+00', '2027-01-02 06:08:53.46006+00', 'succeeded', 'The provider reports settled', 201, '', 'b1451820-f9bb-547c-9c6d-f92543fae245'),
	(13, 1, 'charge_card', '61233964-9aef-55d1-b856-94c7e436e98e', '2027-01-02 06:08:53.543681+00', '2027-01-02 06:09:08.543681+00', '2027-01-02 06:08:53.571647+00', 'succeeded', 'The provider reports settled', 201, '', '61233964-9aef-55d1-b856-94c7e436e98e'),
	(14, 1, 'refund_charge', 'ee8164dc-e755-59dd-9718-2694a8eae1ae', '2027-01-02 06:09:05.105873+00', '2027-01-02 06:09:20.105873+00', '2027-01-02 06:09:05.135291+00', 'succeeded', 'The provider reports refunded', 201, '', 'ee8164dc-e755-59dd-9718-2694a8eae1ae'),
	(15, 1, 'pay_out', '758f818f-dda9-524f-9120-5678021d1d11', '2027-01-02 06:20:16.87969+00', '2027-01-02 06:20:31.87969+00', '2027-01-02 06:20:16.928661+00', 'in_doubt', 'No reply: Server disconnected without sending a response', NULL, '', '758f818f-dda9-524f-9120-5678021d1d11'),
	(16, 1, 'open_ticket', '1e28acce-4990-5060-be41-bb76e0c9e20c', '2027-01-02 06:20:17.053742+00', '2027-01-02 06:20:32.053742+00', '2027-01-02 06:20:17.110905+00', 'partial', 'The ticket was created, but the customer could not be notified.', 502, '', '1e28acce-4990-5060-be41-bb76e0c9e20c'),
	(17, 1, 'charge_card', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', '2027-01-02 06:20:17.291641+00', '2027-01-02 06:20:32.291641+00', '2027-01-02 06:20:17.323442+00', 'succeeded', 'The provider reports settled', 201, '', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098'),
	(18, 1, 'charge_card', '1c46a290-40d8-50ad-821f-3f013dcc7923', '2027-01-02 06:20:17.617665+00', '2027-01-02 06:20:32.617665+00', '2027-01-02 06:20:17.666869+00', 'succeeded', 'The provider reports settled', 201, '', '1c46a290-40d8-50ad-821f-3f013dcc7923'),
	(19, 1, 'charge_card', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', '2027-01-02 06:20:17.666869+00', '2027-01-02 06:20:32.666869+00', '2027-01-02 06:20:17.710809+00', 'failed', 'The provider reports declined', 201, '', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d'),
	(20, 1, 'ship_from_depot', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', '2027-01-02 06:20:20.546613+00', '2027-01-02 06:20:55.546613+00', '2027-01-02 06:20:20.574305+00', 'retry', 'Could not connect: Connection refused', NULL, '', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(21, 2, 'ship_from_depot', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', '2027-01-02 06:20:22.633289+00', '2027-01-02 06:20:57.633289+00', '2027-01-02 06:20:22.693464+00', 'retry', 'Could not connect: Connection refused', NULL, '', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(22, 3, 'ship_from_depot', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', '2027-01-02 06:20:24.865447+00', '2027-01-02 06:20:59.865447+00', '2027-01-02 06:20:24.913933+00', 'retry', 'Could not connect: Connection refused', NULL, '', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(23, 4, 'ship_from_depot', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', '2027-01-02 06:20:27.281732+00', '2027-01-02 06:21:02.281732+00', '2027-01-02 06:20:27.319078+00', 'retry', 'Could not connect: Connection refused', NULL, '', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(24, 5, 'ship_from_depot', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', '2027-01-02 06:20:29.903453+00', '2027-01-02 06:21:04.903453+00', '2027-01-02 06:20:29.944051+00', 'retry', 'Could not connect: Connection refused', NULL, '', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(25, 6, 'ship_from_depot', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', '2027-01-02 06:20:32.73918+00', '2027-01-02 06:21:07.73918+00', '2027-01-02 06:20:32.805749+00', 'retry', 'Could not connect: Connection refused', NULL, '', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(26, 7, 'ship_from_depot', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', '2027-01-02 06:20:35.756536+00', '2027-01-02 06:21:10.756536+00', '2027-01-02 06:20:35.788179+00', 'retry', 'Could not connect: Connection refused', NULL, '', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(27, 8, 'ship_from_depot', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', '2027-01-02 06:20:38.973655+00', '2027-01-02 06:21:13.973655+00', '2027-01-02 06:20:38.998503+00', 'retry', 'Could not connect: Connection refused', NULL, '', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(28, 1, 'charge_card', '8006821d-d778-548e-b8c8-d40f8d21ca9c', '2027-01-02 06:20:41.318596+00', '2027-01-02 06:20:56.318596+00', '2027-01-02 06:20:41.351776+00', 'accepted', 'The provider reports pending', 201, '', '8006821d-d778-548e-b8c8-d40f8d21ca9c'),
	(29, 1, 'charge_card', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', '2027-01-02 06:20:41.505055+00', '2027-01-02 06:20:56.505055+00', '2027-01-02 06:20:41.552378+00', 'succeeded', 'The provider reports settled', 201, '', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80'),
	(30, 1, 'charge_card', '070a09ed-b2dc-5136-8dd5-e92850b4db97', '2027-01-02 06:20:41.75109+00', '2027-01-02 06:20:56.75109+00', NULL, '', '', NULL, '', '070a09ed-b2dc-5136-8dd5-e92850b4db97');
INSERT INTO public.approvals_bookentry VALUES
	(12, '48febd910826eb2289699aa4067cafca', 'stray:48febd910826eb2289699aa4067cafca', '{"at": "2027-01-02T06:20:41.770223Z", "key": "48febd910826eb2289699aa4067cafca", "part": "", "amount": 8400, "stands": true, "status": "settled", "numbers": [], "variant": "", "currency": "USD", "mentions": {}, "whole_day": false, "identifiers": {"charge_id": "ch_12", "idempotency_key": "070a09ed-b2dc-5136-8dd5-e92850b4db97"}}', false, 2),
	(13, '89dcb0ad6eeb7e859f0ad58222b0534f', 'stray:89dcb0ad6eeb7e859f0ad58222b0534f', '{"at": "2027-01-02T06:20:41.530940Z", "key": "89dcb0ad6eeb7e859f0ad58222b0534f", "part": "", "amount": 8400, "stands": true, "status": "settled", "numbers": [], "variant": "", "currency": "USD", "mentions": {}, "whole_day": false, "identifiers": {"charge_id": "ch_11", "idempotency_key": "9d60218e-e592-5f0b-b4b6-8b48f71c0b80"}}', false, 2);
INSERT INTO public.approvals_callback VALUES
	(1, 'shop', 'msg_9b43fe081f1b4d15923c4a535edd5651', '{"id": "ch_3", "ref": "a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a", "amount": 8400, "status": "settled", "currency": "USD", "order_id": "offset", "created_at": "2027-01-02T06:08:52.544016+00:00", "idempotency_key": "a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a"}', true, '2027-01-02 06:08:52.589885+00', NULL, NULL);
INSERT INTO public.approvals_catalogversion VALUES
	(1, '{
 "version": 1,
 "connections": {
  "shop": {
   "type": "http",
   "base_url": {
    "env": "SHOP_URL"
   },
   "auth": {
    "bearer": {
     "env": "SHOP_TOKEN"
    }
   },
   "timeout": "10s",
   "callback_secret": {
    "env": "SHOP_CALLBACK_SECRET"
   }
  },
  "mail": {
   "type": "smtp",
   "host": "127.0.0.1",
   "port": {
    "env": "SHOP_SMTP_PORT"
   },
   "tls": "none",
   "from": "shop@example.com",
   "timeout": "10s"
  }
 },
 "actions": {
  "charge_card": {
   "connection": "shop",
   "effect": "compensable",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/charges",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "charge_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"settled\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/charges/${identifiers.charge_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/charges",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "charge_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Charge order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ],
   "undo": {
    "action": "refund_card",
    "args": {
     "charge_id": "${identifiers.charge_id}"
    }
   }
  },
  "refund_card": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "charge_id"
    ],
    "properties": {
     "charge_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "charge_id"
   ],
   "request": {
    "method": "POST",
    "path": "/refunds",
    "json": {
     "charge_id": "${args.charge_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "refund_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"refunded\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/refunds/${identifiers.refund_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/refunds",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "refund_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   }
  },
  "refund_order": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/refunds",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "refund_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"refunded\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/refunds/${identifiers.refund_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/refunds",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "refund_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Refund order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ]
  },
  "ship": {
   "connection": "shop",
   "effect": "compensable",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "charge_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/shipments",
    "json": {
     "order_id": "${args.order_id}",
     "charge_id": "${args.charge_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "shipment_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status in [\"shipped\", \"cancelled\"]",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/shipments/${identifiers.shipment_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/shipments",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "shipment_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Ship order ${args.order_id}",
   "undo": {
    "action": "cancel_shipment",
    "args": {
     "shipment_id": "${identifiers.shipment_id}"
    }
   }
  },
  "cancel_shipment": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "shipment_id"
    ],
    "properties": {
     "shipment_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "shipment_id"
   ],
   "request": {
    "method": "POST",
    "path": "/shipments/${args.shipment_id}/cancel",
    "json": {
     "shipment_id": "${args.shipment_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "cancellation_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"cancelled\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/cancellations/${identifiers.cancellation_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/cancellations",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "cancellation_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   }
  },
  "pay_out": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/payouts",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": null,
   "identifiers": {
    "payout_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"paid\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/payouts/${identifiers.payout_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/payouts",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "payout_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Pay out order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ]
  },
  "open_ticket": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/tickets",
    "json": {
     "order_id": "${args.order_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "ticket_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "partial": "!result.notified",
    "succeeded": "result.notified"
   },
   "verify": {
    "path": "/tickets/${identifiers.ticket_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/tickets",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "ticket_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "approval": "not_required",
   "done": "[\"ticket\"]",
   "not_done": "[\"notification\"]",
   "complete": {
    "action": "notify_customer",
    "args": {
     "ticket_id": "${identifiers.ticket_id}"
    }
   }
  },
  "notify_customer": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "ticket_id"
    ],
    "properties": {
     "ticket_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "ticket_id"
   ],
   "request": {
    "method": "POST",
    "path": "/tickets/${args.ticket_id}/notify",
    "json": {
     "ticket_id": "${args.ticket_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "notification_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"sent\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/notifications/${identifiers.notification_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/notifications",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "notification_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "approval": "not_required"
  },
  "send_email": {
   "title": "Email about order ${args.order_id}",
   "effect": "irreversible",
   "follows": [
    "charge_card",
    "refund_card",
    "refund_order"
   ],
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "to",
     "subject",
     "body"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "to": {
      "type": "string",
      "format": "email"
     },
     "cc": {
      "type": "array",
      "items": {
       "type": "string",
       "format": "email"
      }
     },
     "bcc": {
      "type": "array",
      "items": {
       "type": "string",
       "format": "email"
      }
     },
     "subject": {
      "type": "string"
     },
     "body": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "free_text": [
    "subject",
    "body"
   ],
   "connection": "mail",
   "message": {
    "to": "${args.to}",
    "cc": "${args.cc}",
    "bcc": "${args.bcc}",
    "subject": "${args.subject}",
    "text": "${args.body}"
   },
   "retry": {
    "backoff": "50ms"
   }
  },
  "print_label": {
   "effect": "irreversible",
   "executor": "agent",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "lease": "30s",
   "claim_within": "1h"
  }
 },
 "tasks": {
  "fulfil_order": {
   "done": [
    {
     "name": "Order has shipped",
     "connection": "shop",
     "path": "/orders/${input.order_id}",
     "expect": "result.status == \"shipped\""
    }
   ]
  }
 }
}
', 'catalog.yaml', 'command line', '2027-01-02 06:06:48.867651+00'),
	(2, '{
 "version": 1,
 "connections": {
  "shop": {
   "type": "http",
   "base_url": {
    "env": "SHOP_URL"
   },
   "auth": {
    "bearer": {
     "env": "SHOP_TOKEN"
    }
   },
   "timeout": "10s",
   "callback_secret": {
    "env": "SHOP_CALLBACK_SECRET"
   }
  },
  "mail": {
   "type": "smtp",
   "host": "127.0.0.1",
   "port": {
    "env": "SHOP_SMTP_PORT"
   },
   "tls": "none",
   "from": "shop@example.com",
   "timeout": "10s"
  },
  "depot": {
   "type": "http",
   "base_url": {
    "env": "DEPOT_URL"
   },
   "auth": {
    "bearer": {
     "env": "SHOP_TOKEN"
    }
   },
   "outage": "1h"
  },
  "chat": {
   "type": "slack",
   "bot_token": {
    "env": "SLACK_BOT_TOKEN"
   },
   "app_token": {
    "env": "SLACK_APP_TOKEN"
   },
   "channel": "C1",
   "base_url": {
    "env": "SLACK_API"
   }
  }
 },
 "actions": {
  "charge_card": {
   "connection": "shop",
   "effect": "compensable",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/charges",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "charge_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"settled\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/charges/${identifiers.charge_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/charges",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "charge_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Charge order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ],
   "undo": {
    "action": "refund_charge",
    "args": {
     "charge_id": "${identifiers.charge_id}",
     "amount": "${outstanding}",
     "currency": "${args.currency}"
    }
   },
   "touches": [
    "order:${args.order_id}"
   ],
   "sensitive": [
    "note"
   ]
  },
  "refund_card": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "charge_id"
    ],
    "properties": {
     "charge_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "charge_id"
   ],
   "request": {
    "method": "POST",
    "path": "/refunds",
    "json": {
     "charge_id": "${args.charge_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "refund_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"refunded\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/refunds/${identifiers.refund_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/refunds",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "refund_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   }
  },
  "refund_order": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id",
    "amount"
   ],
   "request": {
    "method": "POST",
    "path": "/refunds",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "refund_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"refunded\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/refunds/${identifiers.refund_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/refunds",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "refund_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Refund order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ],
   "touches": [
    "order:${args.order_id}"
   ],
   "offsets": [
    "charge_card"
   ],
   "requesters": {
    "role": "support"
   }
  },
  "ship": {
   "connection": "shop",
   "effect": "compensable",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "charge_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/shipments",
    "json": {
     "order_id": "${args.order_id}",
     "charge_id": "${args.charge_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "shipment_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status in [\"shipped\", \"cancelled\"]",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/shipments/${identifiers.shipment_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/shipments",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "shipment_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Ship order ${args.order_id}",
   "undo": {
    "action": "cancel_shipment",
    "args": {
     "shipment_id": "${identifiers.shipment_id}"
    }
   },
   "touches": [
    "order:${args.order_id}"
   ]
  },
  "cancel_shipment": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "shipment_id"
    ],
    "properties": {
     "shipment_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "shipment_id"
   ],
   "request": {
    "method": "POST",
    "path": "/shipments/${args.shipment_id}/cancel",
    "json": {
     "shipment_id": "${args.shipment_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "cancellation_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"cancelled\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/cancellations/${identifiers.cancellation_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/cancellations",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "cancellation_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   }
  },
  "pay_out": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/payouts",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "identifiers": {
    "payout_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"paid\"",
    "failed": "result.status == \"declined\""
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Pay out order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ]
  },
  "open_ticket": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/tickets",
    "json": {
     "order_id": "${args.order_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "ticket_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "partial": "!result.notified",
    "succeeded": "result.notified"
   },
   "verify": {
    "path": "/tickets/${identifiers.ticket_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/tickets",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "ticket_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "approval": "not_required",
   "done": "[\"ticket\"]",
   "not_done": "[\"notification\"]",
   "complete": {
    "action": "notify_customer",
    "args": {
     "ticket_id": "${identifiers.ticket_id}"
    }
   }
  },
  "notify_customer": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "ticket_id"
    ],
    "properties": {
     "ticket_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "ticket_id"
   ],
   "request": {
    "method": "POST",
    "path": "/tickets/${args.ticket_id}/notify",
    "json": {
     "ticket_id": "${args.ticket_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "notification_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"sent\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/notifications/${identifiers.notification_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/notifications",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "notification_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "approval": "not_required"
  },
  "send_email": {
   "title": "Email about order ${args.order_id}",
   "effect": "irreversible",
   "follows": [
    "charge_card",
    "refund_card",
    "refund_order"
   ],
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "to",
     "subject",
     "body"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "to": {
      "type": "string",
      "format": "email"
     },
     "cc": {
      "type": "array",
      "items": {
       "type": "string",
       "format": "email"
      }
     },
     "bcc": {
      "type": "array",
      "items": {
       "type": "string",
       "format": "email"
      }
     },
     "subject": {
      "type": "string"
     },
     "body": {
      "type": "string"
     },
     "files": {
      "type": "array"
     },
     "reply_to": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "free_text": [
    "subject",
    "body"
   ],
   "connection": "mail",
   "message": {
    "to": "${args.to}",
    "cc": "${args.cc}",
    "bcc": "${args.bcc}",
    "subject": "${args.subject}",
    "text": "${args.body}",
    "attachments": "${args.files}",
    "reply_to": "${args.reply_to}"
   },
   "retry": {
    "backoff": "50ms"
   },
   "touches": [
    "order:${args.order_id}"
   ]
  },
  "print_label": {
   "effect": "irreversible",
   "executor": "agent",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "lease": "30s",
   "claim_within": "1h"
  },
  "refund_charge": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "charge_id",
     "amount",
     "currency"
    ],
    "properties": {
     "charge_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     }
    }
   },
   "identity": [
    "charge_id"
   ],
   "request": {
    "method": "POST",
    "path": "/refunds",
    "json": {
     "charge_id": "${args.charge_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "refund_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"refunded\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/refunds/${identifiers.refund_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/refunds",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "refund_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "offsets": [
    "charge_card"
   ]
  },
  "change_address": {
   "connection": "shop",
   "effect": "compensable",
   "repeat": "update",
   "args": {
    "type": "object",
    "required": [
     "customer_id",
     "address"
    ],
    "properties": {
     "customer_id": {
      "type": "string"
     },
     "address": {
      "type": "string"
     }
    }
   },
   "identity": [
    "customer_id"
   ],
   "touches": [
    "customer:${args.customer_id}"
   ],
   "request": {
    "method": "POST",
    "path": "/customers/${args.customer_id}",
    "json": {
     "address": "${args.address}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "outcome": {
    "succeeded": "true"
   },
   "retry": {
    "backoff": "50ms"
   },
   "before": {
    "path": "/customers/${args.customer_id}"
   },
   "undo": {
    "action": "change_address",
    "args": {
     "customer_id": "${args.customer_id}",
     "address": "${before.address}"
    },
    "expect": "result.address == args.address"
   }
  },
  "ship_from_depot": {
   "connection": "depot",
   "effect": "compensable",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "charge_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/shipments",
    "json": {
     "order_id": "${args.order_id}",
     "charge_id": "${args.charge_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "shipment_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status in [\"shipped\", \"cancelled\"]",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/shipments/${identifiers.shipment_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/shipments",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Ship order ${args.order_id}",
   "undo": {
    "action": "cancel_shipment",
    "args": {
     "shipment_id": "${identifiers.shipment_id}"
    }
   }
  }
 },
 "tasks": {
  "fulfil_order": {
   "done": [
    {
     "name": "Order has shipped",
     "connection": "shop",
     "path": "/orders/${input.order_id}",
     "expect": "result.status == \"shipped\""
    }
   ]
  }
 },
 "rules": [
  {
   "name": "expiring",
   "when": "run.key == \"expired\"",
   "then": "ask",
   "expires": "1m"
  },
  {
   "name": "two",
   "when": "has(args.amount) && args.amount >= 100000",
   "then": "ask",
   "approvers": {
    "count": 2
   }
  },
  {
   "name": "routine",
   "when": "agent in [\"clerk\", \"rogue\", \"person:sam\", \"person:fay\"]",
   "then": "allow"
  },
  {
   "name": "daily",
   "when": "agent == \"clerk\" && action == \"pay_out\" && recent.day.amount > 5000",
   "then": "ask"
  },
  {
   "name": "undos",
   "when": "is_undo && run.key == \"rewinding\"",
   "then": "ask"
  },
  {
   "name": "large",
   "then": "ask",
   "approvers": [
    {
     "group": "leads",
     "count": 1
    },
    {
     "group": "finance",
     "count": 1
    }
   ],
   "when": "run.key == \"staged\""
  }
 ],
 "books": {
  "charges": {
   "connection": "shop",
   "actions": [
    "charge_card"
   ],
   "list": {
    "path": "/charges",
    "query": {
     "since": "${since}",
     "until": "${until}",
     "cursor": "${cursor}",
     "limit": 2
    },
    "select": "body.data",
    "next": "body.next"
   },
   "match": {
    "charge_id": "result.id",
    "idempotency_key": "result.ref"
   },
   "money": {
    "amount": "result.amount",
    "currency": "result.currency"
   },
   "stands": "result.status == \"settled\"",
   "lag": "10m",
   "columns": {
    "id": "Charge ID",
    "amount": "Amount",
    "currency": "Currency",
    "status": "Status"
   }
  }
 },
 "notify": [
  {
   "event": "escalation.opened",
   "channel": "mail",
   "to": {
    "role": "manager"
   }
  },
  {
   "event": "approval.requested",
   "channel": "chat",
   "agent": "helper"
  },
  {
   "event": "approval.requested",
   "channel": "chat",
   "agent": "helper",
   "after": "4h"
  }
 ]
}
', 'catalog.yaml', 'command line', '2027-01-02 06:06:49.584651+00'),
	(3, '{
 "version": 1,
 "connections": {
  "shop": {
   "type": "http",
   "base_url": {
    "env": "SHOP_URL"
   },
   "auth": {
    "bearer": {
     "env": "SHOP_TOKEN"
    }
   },
   "timeout": "10s",
   "callback_secret": {
    "env": "SHOP_CALLBACK_SECRET"
   }
  },
  "mail": {
   "type": "smtp",
   "host": "127.0.0.1",
   "port": {
    "env": "SHOP_SMTP_PORT"
   },
   "tls": "none",
   "from": "shop@example.com",
   "timeout": "10s"
  },
  "depot": {
   "type": "http",
   "base_url": {
    "env": "DEPOT_URL"
   },
   "auth": {
    "bearer": {
     "env": "SHOP_TOKEN"
    }
   },
   "outage": "1h"
  },
  "chat": {
   "type": "slack",
   "bot_token": {
    "env": "SLACK_BOT_TOKEN"
   },
   "app_token": {
    "env": "SLACK_APP_TOKEN"
   },
   "channel": "C1",
   "base_url": {
    "env": "SLACK_API"
   }
  }
 },
 "actions": {
  "charge_card": {
   "connection": "shop",
   "effect": "compensable",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/charges",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "charge_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"settled\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/charges/${identifiers.charge_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/charges",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "charge_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Charge order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ],
   "undo": {
    "action": "refund_charge",
    "args": {
     "charge_id": "${identifiers.charge_id}",
     "amount": "${outstanding}",
     "currency": "${args.currency}"
    }
   },
   "touches": [
    "order:${args.order_id}"
   ],
   "sensitive": [
    "note"
   ]
  },
  "refund_card": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "charge_id"
    ],
    "properties": {
     "charge_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "charge_id"
   ],
   "request": {
    "method": "POST",
    "path": "/refunds",
    "json": {
     "charge_id": "${args.charge_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "refund_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"refunded\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/refunds/${identifiers.refund_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/refunds",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "refund_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   }
  },
  "refund_order": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id",
    "amount"
   ],
   "request": {
    "method": "POST",
    "path": "/refunds",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "refund_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"refunded\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/refunds/${identifiers.refund_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/refunds",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "refund_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Refund order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ],
   "touches": [
    "order:${args.order_id}"
   ],
   "offsets": [
    "charge_card"
   ],
   "requesters": {
    "role": "support"
   }
  },
  "ship": {
   "connection": "shop",
   "effect": "compensable",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "charge_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/shipments",
    "json": {
     "order_id": "${args.order_id}",
     "charge_id": "${args.charge_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "shipment_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status in [\"shipped\", \"cancelled\"]",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/shipments/${identifiers.shipment_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/shipments",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "shipment_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Ship order ${args.order_id}",
   "undo": {
    "action": "cancel_shipment",
    "args": {
     "shipment_id": "${identifiers.shipment_id}"
    }
   },
   "touches": [
    "order:${args.order_id}"
   ]
  },
  "cancel_shipment": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "shipment_id"
    ],
    "properties": {
     "shipment_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "shipment_id"
   ],
   "request": {
    "method": "POST",
    "path": "/shipments/${args.shipment_id}/cancel",
    "json": {
     "shipment_id": "${args.shipment_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "cancellation_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"cancelled\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/cancellations/${identifiers.cancellation_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/cancellations",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "cancellation_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   }
  },
  "pay_out": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "amount",
     "currency"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     },
     "note": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id",
    "currency"
   ],
   "request": {
    "method": "POST",
    "path": "/payouts",
    "json": {
     "order_id": "${args.order_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "note": "${args.note}",
     "ref": "${idempotency_key}"
    }
   },
   "identifiers": {
    "payout_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"paid\"",
    "failed": "result.status == \"declined\""
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Pay out order ${args.order_id}",
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "free_text": [
    "note"
   ]
  },
  "open_ticket": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/tickets",
    "json": {
     "order_id": "${args.order_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "ticket_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "partial": "!result.notified",
    "succeeded": "result.notified"
   },
   "verify": {
    "path": "/tickets/${identifiers.ticket_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/tickets",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "ticket_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "approval": "not_required",
   "done": "[\"ticket\"]",
   "not_done": "[\"notification\"]",
   "complete": {
    "action": "notify_customer",
    "args": {
     "ticket_id": "${identifiers.ticket_id}"
    }
   }
  },
  "notify_customer": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "ticket_id"
    ],
    "properties": {
     "ticket_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "ticket_id"
   ],
   "request": {
    "method": "POST",
    "path": "/tickets/${args.ticket_id}/notify",
    "json": {
     "ticket_id": "${args.ticket_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "notification_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"sent\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/notifications/${identifiers.notification_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/notifications",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "notification_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "approval": "not_required"
  },
  "send_email": {
   "title": "Email about order ${args.order_id}",
   "effect": "irreversible",
   "follows": [
    "charge_card",
    "refund_card",
    "refund_order"
   ],
   "args": {
    "type": "object",
    "required": [
     "order_id",
     "to",
     "subject",
     "body"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "to": {
      "type": "string",
      "format": "email"
     },
     "cc": {
      "type": "array",
      "items": {
       "type": "string",
       "format": "email"
      }
     },
     "bcc": {
      "type": "array",
      "items": {
       "type": "string",
       "format": "email"
      }
     },
     "subject": {
      "type": "string"
     },
     "body": {
      "type": "string"
     },
     "files": {
      "type": "array"
     },
     "reply_to": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "free_text": [
    "subject",
    "body"
   ],
   "connection": "mail",
   "message": {
    "to": "${args.to}",
    "cc": "${args.cc}",
    "bcc": "${args.bcc}",
    "subject": "${args.subject}",
    "text": "${args.body}",
    "attachments": "${args.files}",
    "reply_to": "${args.reply_to}"
   },
   "retry": {
    "backoff": "50ms"
   },
   "touches": [
    "order:${args.order_id}"
   ]
  },
  "print_label": {
   "effect": "irreversible",
   "executor": "agent",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "lease": "30s",
   "claim_within": "1h"
  },
  "refund_charge": {
   "connection": "shop",
   "effect": "irreversible",
   "args": {
    "type": "object",
    "required": [
     "charge_id",
     "amount",
     "currency"
    ],
    "properties": {
     "charge_id": {
      "type": "string"
     },
     "amount": {
      "type": "integer",
      "minimum": 1
     },
     "currency": {
      "type": "string"
     }
    }
   },
   "identity": [
    "charge_id"
   ],
   "request": {
    "method": "POST",
    "path": "/refunds",
    "json": {
     "charge_id": "${args.charge_id}",
     "amount": "${args.amount}",
     "currency": "${args.currency}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "refund_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status == \"refunded\"",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/refunds/${identifiers.refund_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/refunds",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "callback": {
    "match": {
     "refund_id": "result.id"
    }
   },
   "retry": {
    "backoff": "50ms"
   },
   "money": {
    "amount": "args.amount",
    "currency": "args.currency"
   },
   "offsets": [
    "charge_card"
   ]
  },
  "change_address": {
   "connection": "shop",
   "effect": "compensable",
   "repeat": "update",
   "args": {
    "type": "object",
    "required": [
     "customer_id",
     "address"
    ],
    "properties": {
     "customer_id": {
      "type": "string"
     },
     "address": {
      "type": "string"
     }
    }
   },
   "identity": [
    "customer_id"
   ],
   "touches": [
    "customer:${args.customer_id}"
   ],
   "request": {
    "method": "POST",
    "path": "/customers/${args.customer_id}",
    "json": {
     "address": "${args.address}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "outcome": {
    "succeeded": "true"
   },
   "retry": {
    "backoff": "50ms"
   },
   "before": {
    "path": "/customers/${args.customer_id}"
   },
   "undo": {
    "action": "change_address",
    "args": {
     "customer_id": "${args.customer_id}",
     "address": "${before.address}"
    },
    "expect": "result.address == args.address"
   }
  },
  "ship_from_depot": {
   "connection": "depot",
   "effect": "compensable",
   "args": {
    "type": "object",
    "required": [
     "order_id"
    ],
    "properties": {
     "order_id": {
      "type": "string"
     },
     "charge_id": {
      "type": "string"
     }
    }
   },
   "identity": [
    "order_id"
   ],
   "request": {
    "method": "POST",
    "path": "/shipments",
    "json": {
     "order_id": "${args.order_id}",
     "charge_id": "${args.charge_id}",
     "ref": "${idempotency_key}"
    }
   },
   "idempotency": {
    "header": "Idempotency-Key",
    "window": "24h"
   },
   "identifiers": {
    "shipment_id": "result.id"
   },
   "business_status": "result.status",
   "error": "result.error.message",
   "outcome": {
    "succeeded": "result.status in [\"shipped\", \"cancelled\"]",
    "failed": "result.status == \"declined\""
   },
   "verify": {
    "path": "/shipments/${identifiers.shipment_id}",
    "every": "100ms"
   },
   "lookup": {
    "path": "/shipments",
    "query": {
     "ref": "${idempotency_key}"
    },
    "select": "body.data[0]"
   },
   "retry": {
    "backoff": "50ms"
   },
   "title": "Ship order ${args.order_id}",
   "undo": {
    "action": "cancel_shipment",
    "args": {
     "shipment_id": "${identifiers.shipment_id}"
    }
   }
  }
 },
 "tasks": {
  "fulfil_order": {
   "done": [
    {
     "name": "Order has shipped",
     "connection": "shop",
     "path": "/orders/${input.order_id}",
     "expect": "result.status == \"shipped\""
    }
   ]
  }
 },
 "rules": [
  {
   "name": "expiring",
   "when": "run.key == \"expired\"",
   "then": "ask",
   "expires": "1m"
  },
  {
   "name": "two",
   "when": "has(args.amount) && args.amount >= 100000",
   "then": "ask",
   "approvers": {
    "count": 2
   }
  },
  {
   "name": "routine",
   "when": "agent in [\"clerk\", \"rogue\", \"person:sam\", \"person:fay\"]",
   "then": "allow"
  },
  {
   "name": "daily",
   "when": "agent == \"clerk\" && action == \"pay_out\" && recent.day.amount > 5000",
   "then": "ask"
  },
  {
   "name": "undos",
   "when": "is_undo && run.key == \"rewinding\"",
   "then": "ask"
  },
  {
   "name": "large",
   "then": "ask",
   "approvers": [
    {
     "group": "leads",
     "count": 1
    },
    {
     "group": "finance",
     "count": 1
    }
   ],
   "when": "run.key == \"staged\""
  }
 ],
 "books": {
  "charges": {
   "connection": "shop",
   "actions": [
    "charge_card"
   ],
   "list": {
    "path": "/charges",
    "query": {
     "since": "${since}",
     "until": "${until}",
     "cursor": "${cursor}",
     "limit": 2
    },
    "select": "body.data",
    "next": "body.next"
   },
   "match": {
    "charge_id": "result.id",
    "idempotency_key": "result.ref"
   },
   "money": {
    "amount": "result.amount",
    "currency": "result.currency"
   },
   "stands": "result.status == \"settled\"",
   "lag": "10m",
   "columns": {
    "id": "Charge ID",
    "amount": "Amount",
    "currency": "Currency",
    "status": "Status"
   }
  }
 },
 "notify": [
  {
   "event": "escalation.opened",
   "channel": "mail",
   "to": {
    "role": "manager"
   }
  },
  {
   "event": "approval.requested",
   "channel": "chat",
   "agent": "helper"
  },
  {
   "event": "approval.requested",
   "channel": "chat",
   "agent": "helper",
   "after": "4h"
  }
 ]
}
', 'catalog.yaml', 'command line', '2027-01-02 06:08:52.350291+00');
INSERT INTO public.approvals_channelstate VALUES
	('chat', '2027-01-02 06:20:20.025233+00', NULL);
INSERT INTO public.approvals_counted VALUES
	(1, 'reviewer', 'fay', 'approve', '', 0, '2027-01-02 06:20:17.564716+00', 6, 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(2, 'wait', '', '0', '', 0, '2027-01-02 06:20:41.016601+00', 10, '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba', ''),
	(3, 'ended', '', 'completed', '', 0, '2027-01-02 06:08:53.076762+00', NULL, 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', NULL, ''),
	(4, 'wait', '', '0', '', 0, '2027-01-02 06:20:16.854214+00', 4, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(5, 'settled', 'charge_card', 'compensated', 'USD', 8400, '2027-01-02 06:08:53.397842+00', NULL, '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245', ''),
	(6, 'ended', '', 'cancelled', '', 0, '2027-01-02 06:07:51.851892+00', NULL, '3eff4bd6-e626-4f96-b949-cc76325ad089', NULL, ''),
	(7, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:20:41.454242+00', 13, '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(8, 'open', 'charge_card', 'needs_approval', 'USD', 8400, '2027-01-02 06:20:18.211908+00', NULL, 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', ''),
	(9, 'wait', '', '0', '', 0, '2027-01-02 06:06:51.038324+00', 1, '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(10, 'ended', '', 'completed', '', 0, '2027-01-02 06:08:52.471928+00', NULL, 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', NULL, ''),
	(11, 'open', 'charge_card', 'pending', 'USD', 8400, '2027-01-02 06:20:41.318596+00', NULL, '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(12, 'settled', 'refund_order', 'succeeded', 'USD', 2000, '2027-01-02 06:08:52.826105+00', NULL, 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36', ''),
	(13, 'open', 'refund_charge', 'ready', 'USD', 8400, '2027-01-02 06:20:41.858519+00', NULL, '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '3b5b6cc5-b772-5282-87e3-7550e18ee539', ''),
	(14, 'settled', 'pay_out', 'succeeded', 'USD', 2000, '2027-01-02 06:08:51.968661+00', NULL, 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480', ''),
	(15, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:06:51.341037+00', 2, '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(16, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:20:16.854214+00', 4, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(17, 'open', 'charge_card', 'pending', 'USD', 8400, '2027-01-02 06:20:41.75109+00', NULL, '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(18, 'wait', '', '0', '', 0, '2027-01-02 06:20:18.14144+00', 8, '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', ''),
	(19, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:20:17.258246+00', 5, 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(20, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:06:51.038324+00', 1, '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(21, 'reviewer', 'olga', 'reject', '', 0, '2027-01-02 06:06:51.708662+00', 3, 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309', ''),
	(22, 'ended', '', 'compensated', '', 0, '2027-01-02 06:06:51.567333+00', NULL, '110a4787-da90-4256-aa68-521ee2edd2aa', NULL, ''),
	(23, 'rule', 'two', 'approve', '', 0, '2027-01-02 06:20:41.016601+00', 10, '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba', ''),
	(24, 'rule', 'large', 'approve', '', 0, '2027-01-02 06:20:18.14144+00', 8, '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', ''),
	(25, 'settled', 'open_ticket', 'partial', '', 0, '2027-01-02 06:20:17.053742+00', NULL, '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c', ''),
	(26, 'settled', 'ship', 'failed', '', 0, '2027-01-02 06:06:51.431179+00', NULL, '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be', ''),
	(27, 'settled', 'charge_card', 'failed', 'USD', 1000, '2027-01-02 06:20:17.666869+00', NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(28, 'settled', 'charge_card', 'succeeded', 'USD', 1000, '2027-01-02 06:20:17.617665+00', NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(29, 'settled', 'charge_card', 'succeeded', 'USD', 8400, '2027-01-02 06:08:52.529684+00', NULL, 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', ''),
	(30, 'wait', '', '0', '', 0, '2027-01-02 06:20:41.454242+00', 13, '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(31, 'settled', 'charge_card', 'succeeded', 'USD', 8400, '2027-01-02 06:08:53.543681+00', NULL, '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e', ''),
	(32, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:20:17.258246+00', 5, 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(33, 'settled', 'charge_card', 'succeeded', 'USD', 8400, '2027-01-02 06:06:51.064132+00', NULL, '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(34, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:20:17.564716+00', 7, 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(35, 'open', 'charge_card', 'ready', 'USD', 8400, '2027-01-02 06:20:41.653169+00', NULL, '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', ''),
	(36, 'wait', '', '0', '', 0, '2027-01-02 06:06:51.708662+00', 3, 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309', ''),
	(37, 'open', 'refund_charge', 'needs_approval', 'USD', 8400, '2027-01-02 06:09:05.150406+00', NULL, '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '10280c24-26f4-5e5e-999a-d7b3855f7277', ''),
	(38, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:20:41.454242+00', 13, '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(39, 'open', 'charge_card', 'needs_approval', 'USD', 8400, '2027-01-02 06:20:18.604501+00', NULL, '0216a017-67ca-4f77-8040-472100077388', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde', ''),
	(40, 'open', 'charge_card', 'needs_approval', 'USD', 1000, '2027-01-02 06:20:17.454471+00', NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', '912ec0a1-f699-510c-a8ca-de5b33c84b53', 'finance'),
	(41, 'settled', 'change_address', 'succeeded', '', 0, '2027-01-02 06:08:53.194254+00', NULL, 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2', ''),
	(42, 'settled', 'charge_card', 'succeeded', 'USD', 8400, '2027-01-02 06:20:41.505055+00', NULL, '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(43, 'no_rule', 'print_label', 'approve', '', 0, '2027-01-02 06:20:41.132147+00', 11, 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(44, 'wait', '', '0', '', 0, '2027-01-02 06:20:17.564716+00', 6, 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(45, 'no_rule', 'charge_card', 'reject', '', 0, '2027-01-02 06:06:51.708662+00', 3, 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309', ''),
	(46, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:20:41.27827+00', 12, '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(47, 'ended', '', 'completed', '', 0, '2027-01-02 06:08:52.888082+00', NULL, 'd05c2eea-df33-411d-903a-debf13cda8a1', NULL, ''),
	(48, 'open', 'book_room', 'ready', '', 0, '2027-01-02 06:20:40.863868+00', NULL, '427c0c9a-f256-4d3e-a261-221c5dd471eb', '30b2ab32-e8e0-5c7d-8d13-7a9e04b36433', ''),
	(49, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:20:41.800294+00', 15, '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', ''),
	(50, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:20:41.132147+00', 11, 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(51, 'broken', 'pay_out', 'escalated', '', 0, '2027-01-02 06:20:16.757318+00', NULL, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', NULL, ''),
	(52, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:06:51.038324+00', 1, '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(53, 'open', 'pay_out', 'unknown', 'USD', 8400, '2027-01-02 06:20:16.87969+00', NULL, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(54, 'reviewer', 'lee', 'approve', '', 0, '2027-01-02 06:20:18.14144+00', 8, '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', ''),
	(55, 'ended', '', 'marked_done', '', 0, '2027-01-02 06:06:51.794831+00', NULL, '9bcd8b02-0975-479f-8182-e56cddf54fc1', NULL, ''),
	(56, 'settled', 'charge_card', 'succeeded', 'USD', 8400, '2027-01-02 06:20:17.291641+00', NULL, 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(57, 'open', 'charge_card', 'ready', 'USD', 8400, '2027-01-02 06:20:40.72048+00', NULL, '23ddc3cf-4b18-4d4e-a038-21d073db9714', 'b5eddf1a-caf3-5c91-b011-45854cb1df66', ''),
	(58, 'wait', '', '0', '', 0, '2027-01-02 06:20:41.27827+00', 12, '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(59, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:20:41.800294+00', 15, '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', ''),
	(60, 'ended', '', 'compensated', '', 0, '2027-01-02 06:09:05.135291+00', NULL, '063efb44-eb8b-42de-9f89-8f1634442925', NULL, ''),
	(61, 'wait', '', '0', '', 0, '2027-01-02 06:20:41.800294+00', 15, '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', ''),
	(62, 'ended', '', 'completed', '', 0, '2027-01-02 06:08:53.229721+00', NULL, 'c963d754-b664-4a69-b49c-3234acf6ae96', NULL, ''),
	(63, 'ended', '', 'cancelled', '', 0, '2027-01-02 06:06:51.708662+00', NULL, 'b0dd0f9a-20e4-4361-ba15-2385842b7935', NULL, ''),
	(64, 'wait', '', '0', '', 0, '2027-01-02 06:20:17.258246+00', 5, 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(65, 'broken', 'open_ticket', 'escalated', '', 0, '2027-01-02 06:20:16.982838+00', NULL, '45f67330-a1f2-4ca2-9c9b-206439c45e26', NULL, ''),
	(66, 'ended', '', 'completed', '', 0, '2027-01-02 06:08:52.044908+00', NULL, 'fc3a104a-e21e-4017-b908-6c3617a1676b', NULL, ''),
	(67, 'open', 'print_label', 'ready', '', 0, '2027-01-02 06:20:41.062123+00', NULL, 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(68, 'ended', '', 'completed', '', 0, '2027-01-02 06:08:52.556984+00', NULL, 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', NULL, ''),
	(69, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:20:41.714874+00', 14, '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(70, 'settled', 'refund_charge', 'succeeded', '', 0, '2027-01-02 06:09:05.105873+00', NULL, '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae', ''),
	(71, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:20:41.27827+00', 12, '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(72, 'open', 'ship_from_depot', 'ready', '', 0, '2027-01-02 06:20:20.427529+00', NULL, '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(73, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:20:41.714874+00', 14, '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(74, 'broken', 'charge_card', 'stopped_on_budget', '', 0, '2027-01-02 06:20:17.018472+00', NULL, 'aa583604-26a9-4822-aedc-f03d487262ca', NULL, ''),
	(75, 'reviewer', 'olga', 'approve', '', 0, '2027-01-02 06:20:41.016601+00', 10, '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba', ''),
	(76, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:20:17.564716+00', 6, 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(77, 'open', 'refund_order', 'ready', 'USD', 2000, '2027-01-02 06:20:20.287928+00', NULL, '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23', 'finance'),
	(78, 'reviewer', 'olga', 'edit', '', 0, '2027-01-02 06:20:18.258188+00', 9, 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', ''),
	(79, 'wait', '', '0', '', 0, '2027-01-02 06:20:17.564716+00', 7, 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(80, 'settled', 'refund_charge', 'succeeded', '', 0, '2027-01-02 06:06:51.490652+00', NULL, '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a', ''),
	(81, 'settled', 'change_address', 'succeeded', '', 0, '2027-01-02 06:08:53.048112+00', NULL, 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f', ''),
	(82, 'reviewer', 'fay', 'approve', '', 0, '2027-01-02 06:20:17.564716+00', 7, 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(83, 'no_rule', 'charge_card', 'approve', '', 0, '2027-01-02 06:06:51.341037+00', 2, '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(84, 'wait', '', '0', '', 0, '2027-01-02 06:20:41.132147+00', 11, 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(85, 'settled', 'charge_card', 'compensated', 'USD', 8400, '2027-01-02 06:06:51.388515+00', NULL, '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(86, 'open', 'send_email', 'needs_approval', '', 0, '2027-01-02 06:20:18.390574+00', NULL, 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66', ''),
	(87, 'no_rule', 'charge_card', 'edit', '', 0, '2027-01-02 06:20:18.258188+00', 9, 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', ''),
	(88, 'wait', '', '0', '', 0, '2027-01-02 06:06:51.341037+00', 2, '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(89, 'open', 'charge_card', 'needs_approval', 'USD', 8400, '2027-01-02 06:20:18.021361+00', NULL, '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', ''),
	(90, 'open', 'charge_card', 'needs_approval', 'USD', 250000, '2027-01-02 06:20:40.954639+00', NULL, '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba', ''),
	(91, 'settled', 'ship', 'succeeded', '', 0, '2027-01-02 06:06:51.177589+00', NULL, '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c', ''),
	(92, 'ended', '', 'completed', '', 0, '2027-01-02 06:06:51.243311+00', NULL, '54505910-ae68-4bb1-9bcd-73e46f372bb9', NULL, ''),
	(93, 'wait', '', '0', '', 0, '2027-01-02 06:20:41.714874+00', 14, '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(94, 'settled', 'pay_out', 'succeeded', 'USD', 2000, '2027-01-02 06:08:52.450104+00', NULL, 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b', ''),
	(95, 'open', 'charge_card', 'needs_approval', 'USD', 1000, '2027-01-02 06:20:17.454471+00', NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', '0efed98e-5be1-55da-9f86-4693190e4fd0', 'finance'),
	(96, 'no_rule', 'pay_out', 'approve', '', 0, '2027-01-02 06:20:16.854214+00', 4, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', '');
INSERT INTO public.approvals_decision VALUES
	(1, 'olga', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "completed"}', '[]', '2027-01-02 06:06:50.930058+00', '2027-01-02 06:06:51.038324+00', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', '', ''),
	(2, 'olga', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "compensated"}', '[]', '2027-01-02 06:06:51.282689+00', '2027-01-02 06:06:51.341037+00', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', '', ''),
	(3, 'olga', 'reject', 1, 'Not this one.', '{"amount": 8400, "currency": "USD", "order_id": "rejected"}', '[]', '2027-01-02 06:06:51.623248+00', '2027-01-02 06:06:51.708662+00', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309', '', ''),
	(4, 'olga', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "unknown"}', '[]', '2027-01-02 06:20:16.757318+00', '2027-01-02 06:20:16.854214+00', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', '', ''),
	(5, 'olga', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "budget"}', '[]', '2027-01-02 06:20:17.018472+00', '2027-01-02 06:20:17.258246+00', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', '', ''),
	(6, 'fay', 'approve', 1, '', '{"amount": 1000, "currency": "USD", "order_id": "batch_paid"}', '[]', '2027-01-02 06:20:17.454471+00', '2027-01-02 06:20:17.564716+00', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', '', ''),
	(7, 'fay', 'approve', 1, '', '{"amount": 1000, "currency": "USD", "order_id": "batch_declined"}', '[]', '2027-01-02 06:20:17.454471+00', '2027-01-02 06:20:17.564716+00', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', '', ''),
	(8, 'lee', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "staged"}', '["large"]', '2027-01-02 06:20:18.021361+00', '2027-01-02 06:20:18.14144+00', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', '', ''),
	(9, 'olga', 'edit', 1, '', '{"note": "first-secret", "amount": 8400, "currency": "USD", "order_id": "sensitive"}', '[]', '2027-01-02 06:20:18.211908+00', '2027-01-02 06:20:18.258188+00', 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', '', ''),
	(10, 'olga', 'approve', 1, '', '{"amount": 250000, "currency": "USD", "order_id": "half_approved"}', '["two"]', '2027-01-02 06:20:40.954639+00', '2027-01-02 06:20:41.016601+00', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba', '', ''),
	(11, 'olga', 'approve', 1, '', '{"order_id": "unclaimed"}', '[]', '2027-01-02 06:20:41.062123+00', '2027-01-02 06:20:41.132147+00', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', '', ''),
	(12, 'olga', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "accepted"}', '[]', '2027-01-02 06:20:41.185962+00', '2027-01-02 06:20:41.27827+00', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', '', ''),
	(13, 'olga', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "compensating"}', '[]', '2027-01-02 06:20:41.394898+00', '2027-01-02 06:20:41.454242+00', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', '', ''),
	(14, 'olga', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "killed"}', '[]', '2027-01-02 06:20:41.630032+00', '2027-01-02 06:20:41.714874+00', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', '', ''),
	(15, 'olga', 'approve', 1, '', '{"amount": 8400, "currency": "USD", "order_id": "ready"}', '[]', '2027-01-02 06:20:41.653169+00', '2027-01-02 06:20:41.800294+00', '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', '', '');
INSERT INTO public.approvals_declaration VALUES
	(1, 'book_room', '{"args": {"type": "object", "required": ["room"], "properties": {"room": {"type": "string"}}}, "identity": ["room"], "repeat": "ask"}', '2027-01-02 06:20:40.816444+00', 'clerk');
INSERT INTO public.approvals_delivery VALUES
	(1, 'mail', 'mia@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "bfa9232d-f6a1-4973-8c41-6dad92a3b94e", "key": "unknown", "url": "http://127.0.0.1:8000/runs/bfa9232d-f6a1-4973-8c41-6dad92a3b94e", "team": null, "agent": "shopper", "title": "unknown", "status": "escalated", "left_behind": "doubt", "requested_by": null}, "note": null, "step": {"key": "payout", "url": "http://127.0.0.1:8000/runs/bfa9232d-f6a1-4973-8c41-6dad92a3b94e/steps/payout", "agent": "shopper", "basis": "possible", "money": {"amount": 8400, "currency": "USD"}, "title": "Pay out order unknown", "action": "pay_out", "caveat": null, "status": "unknown", "message": "It may or may not have happened (No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell). Do not repeat it and do not report it as done; a person will find out.", "vouched": false, "revision": 1, "claimable": false, "expires_at": null, "identifiers": {}, "irreversible": true}, "escalation": {"id": "10a19cc3-f64d-549f-bba1-d75a12432940", "key": null, "kind": "unknown_outcome", "open": true, "group": null, "answer": null, "reason": "No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:16.928Z"}', true, '2027-01-02 06:20:16.928661+00', 'pending', '89665a5a-3d0c-488d-9b8d-8cddeed04368', 1, '2027-01-02 06:20:16.928661+00', NULL, 0, NULL, '', NULL, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '', NULL),
	(2, 'mail', 'fay@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "bfa9232d-f6a1-4973-8c41-6dad92a3b94e", "key": "unknown", "url": "http://127.0.0.1:8000/runs/bfa9232d-f6a1-4973-8c41-6dad92a3b94e", "team": null, "agent": "shopper", "title": "unknown", "status": "escalated", "left_behind": "doubt", "requested_by": null}, "note": null, "step": {"key": "payout", "url": "http://127.0.0.1:8000/runs/bfa9232d-f6a1-4973-8c41-6dad92a3b94e/steps/payout", "agent": "shopper", "basis": "possible", "money": {"amount": 8400, "currency": "USD"}, "title": "Pay out order unknown", "action": "pay_out", "caveat": null, "status": "unknown", "message": "It may or may not have happened (No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell). Do not repeat it and do not report it as done; a person will find out.", "vouched": false, "revision": 1, "claimable": false, "expires_at": null, "identifiers": {}, "irreversible": true}, "escalation": {"id": "10a19cc3-f64d-549f-bba1-d75a12432940", "key": null, "kind": "unknown_outcome", "open": true, "group": null, "answer": null, "reason": "No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:16.928Z"}', true, '2027-01-02 06:20:16.928661+00', 'pending', '97c53a72-0bff-4536-abaf-4ebbab532632', 1, '2027-01-02 06:20:16.928661+00', NULL, 0, NULL, '', NULL, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '', NULL),
	(3, 'mail', 'ida@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "bfa9232d-f6a1-4973-8c41-6dad92a3b94e", "key": "unknown", "url": "http://127.0.0.1:8000/runs/bfa9232d-f6a1-4973-8c41-6dad92a3b94e", "team": null, "agent": "shopper", "title": "unknown", "status": "escalated", "left_behind": "doubt", "requested_by": null}, "note": null, "step": {"key": "payout", "url": "http://127.0.0.1:8000/runs/bfa9232d-f6a1-4973-8c41-6dad92a3b94e/steps/payout", "agent": "shopper", "basis": "possible", "money": {"amount": 8400, "currency": "USD"}, "title": "Pay out order unknown", "action": "pay_out", "caveat": null, "status": "unknown", "message": "It may or may not have happened (No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell). Do not repeat it and do not report it as done; a person will find out.", "vouched": false, "revision": 1, "claimable": false, "expires_at": null, "identifiers": {}, "irreversible": true}, "escalation": {"id": "10a19cc3-f64d-549f-bba1-d75a12432940", "key": null, "kind": "unknown_outcome", "open": true, "group": null, "answer": null, "reason": "No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:16.928Z"}', true, '2027-01-02 06:20:16.928661+00', 'pending', '4e3659f3-023c-4381-aebd-a1bb635becca', 1, '2027-01-02 06:20:16.928661+00', NULL, 0, NULL, '', NULL, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '', NULL),
	(4, 'mail', 'mia@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "45f67330-a1f2-4ca2-9c9b-206439c45e26", "key": "partial", "url": "http://127.0.0.1:8000/runs/45f67330-a1f2-4ca2-9c9b-206439c45e26", "team": null, "agent": "shopper", "title": "partial", "status": "escalated", "left_behind": "effects", "requested_by": null}, "note": null, "step": {"key": "ticket", "url": "http://127.0.0.1:8000/runs/45f67330-a1f2-4ca2-9c9b-206439c45e26/steps/ticket", "agent": "shopper", "basis": "provider", "money": null, "title": "Open ticket", "action": "open_ticket", "caveat": null, "status": "partial", "message": "Only part of it happened (done: [\"ticket\"]; not done: [\"notification\"]), with identifiers {\"ticket_id\":\"tk_1\"}. Do not repeat it; a person decides about the rest.", "vouched": false, "revision": 1, "claimable": false, "expires_at": null, "identifiers": {"ticket_id": "tk_1"}, "irreversible": true}, "escalation": {"id": "d38a3836-5d6c-5910-b68d-695451b1b684", "key": null, "kind": "partial", "open": true, "group": null, "answer": null, "reason": "“Open ticket” happened only in part. The ticket was created, but the customer could not be notified.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.110Z"}', true, '2027-01-02 06:20:17.110905+00', 'pending', '1c8e0515-b75b-4e53-9af8-0acf8ee284fe', 1, '2027-01-02 06:20:17.110905+00', NULL, 0, NULL, '', NULL, '45f67330-a1f2-4ca2-9c9b-206439c45e26', '', NULL),
	(5, 'mail', 'fay@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "45f67330-a1f2-4ca2-9c9b-206439c45e26", "key": "partial", "url": "http://127.0.0.1:8000/runs/45f67330-a1f2-4ca2-9c9b-206439c45e26", "team": null, "agent": "shopper", "title": "partial", "status": "escalated", "left_behind": "effects", "requested_by": null}, "note": null, "step": {"key": "ticket", "url": "http://127.0.0.1:8000/runs/45f67330-a1f2-4ca2-9c9b-206439c45e26/steps/ticket", "agent": "shopper", "basis": "provider", "money": null, "title": "Open ticket", "action": "open_ticket", "caveat": null, "status": "partial", "message": "Only part of it happened (done: [\"ticket\"]; not done: [\"notification\"]), with identifiers {\"ticket_id\":\"tk_1\"}. Do not repeat it; a person decides about the rest.", "vouched": false, "revision": 1, "claimable": false, "expires_at": null, "identifiers": {"ticket_id": "tk_1"}, "irreversible": true}, "escalation": {"id": "d38a3836-5d6c-5910-b68d-695451b1b684", "key": null, "kind": "partial", "open": true, "group": null, "answer": null, "reason": "“Open ticket” happened only in part. The ticket was created, but the customer could not be notified.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.110Z"}', true, '2027-01-02 06:20:17.110905+00', 'pending', '3f28daca-42e1-443c-9e66-a7ce654eb2b0', 1, '2027-01-02 06:20:17.110905+00', NULL, 0, NULL, '', NULL, '45f67330-a1f2-4ca2-9c9b-206439c45e26', '', NULL),
	(6, 'mail', 'ida@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "45f67330-a1f2-4ca2-9c9b-206439c45e26", "key": "partial", "url": "http://127.0.0.1:8000/runs/45f67330-a1f2-4ca2-9c9b-206439c45e26", "team": null, "agent": "shopper", "title": "partial", "status": "escalated", "left_behind": "effects", "requested_by": null}, "note": null, "step": {"key": "ticket", "url": "http://127.0.0.1:8000/runs/45f67330-a1f2-4ca2-9c9b-206439c45e26/steps/ticket", "agent": "shopper", "basis": "provider", "money": null, "title": "Open ticket", "action": "open_ticket", "caveat": null, "status": "partial", "message": "Only part of it happened (done: [\"ticket\"]; not done: [\"notification\"]), with identifiers {\"ticket_id\":\"tk_1\"}. Do not repeat it; a person decides about the rest.", "vouched": false, "revision": 1, "claimable": false, "expires_at": null, "identifiers": {"ticket_id": "tk_1"}, "irreversible": true}, "escalation": {"id": "d38a3836-5d6c-5910-b68d-695451b1b684", "key": null, "kind": "partial", "open": true, "group": null, "answer": null, "reason": "“Open ticket” happened only in part. The ticket was created, but the customer could not be notified.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.110Z"}', true, '2027-01-02 06:20:17.110905+00', 'pending', '16fbec65-7504-4726-8cb1-63ffa1fade86', 1, '2027-01-02 06:20:17.110905+00', NULL, 0, NULL, '', NULL, '45f67330-a1f2-4ca2-9c9b-206439c45e26', '', NULL),
	(7, 'mail', 'mia@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "aa583604-26a9-4822-aedc-f03d487262ca", "key": "budget", "url": "http://127.0.0.1:8000/runs/aa583604-26a9-4822-aedc-f03d487262ca", "team": null, "agent": "shopper", "title": "budget", "status": "stopped_on_budget", "left_behind": null, "requested_by": null}, "note": null, "step": null, "escalation": {"id": "bd64115a-a183-5dc2-8df6-5183db5e52a8", "key": null, "kind": "budget", "open": true, "group": null, "answer": null, "reason": "Step ship is beyond the budget of 1 step. Not met: All steps succeeded.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.323Z"}', true, '2027-01-02 06:20:17.323442+00', 'pending', '61df395e-997a-463b-88d3-09e8a8134890', 1, '2027-01-02 06:20:17.323442+00', NULL, 0, NULL, '', NULL, 'aa583604-26a9-4822-aedc-f03d487262ca', '', NULL),
	(8, 'mail', 'fay@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "aa583604-26a9-4822-aedc-f03d487262ca", "key": "budget", "url": "http://127.0.0.1:8000/runs/aa583604-26a9-4822-aedc-f03d487262ca", "team": null, "agent": "shopper", "title": "budget", "status": "stopped_on_budget", "left_behind": null, "requested_by": null}, "note": null, "step": null, "escalation": {"id": "bd64115a-a183-5dc2-8df6-5183db5e52a8", "key": null, "kind": "budget", "open": true, "group": null, "answer": null, "reason": "Step ship is beyond the budget of 1 step. Not met: All steps succeeded.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.323Z"}', true, '2027-01-02 06:20:17.323442+00', 'pending', '617d6f0b-b106-423f-b6db-598e8739c24c', 1, '2027-01-02 06:20:17.323442+00', NULL, 0, NULL, '', NULL, 'aa583604-26a9-4822-aedc-f03d487262ca', '', NULL),
	(9, 'mail', 'ida@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "aa583604-26a9-4822-aedc-f03d487262ca", "key": "budget", "url": "http://127.0.0.1:8000/runs/aa583604-26a9-4822-aedc-f03d487262ca", "team": null, "agent": "shopper", "title": "budget", "status": "stopped_on_budget", "left_behind": null, "requested_by": null}, "note": null, "step": null, "escalation": {"id": "bd64115a-a183-5dc2-8df6-5183db5e52a8", "key": null, "kind": "budget", "open": true, "group": null, "answer": null, "reason": "Step ship is beyond the budget of 1 step. Not met: All steps succeeded.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.323Z"}', true, '2027-01-02 06:20:17.323442+00', 'pending', '5991d06f-cc62-49f2-bade-21af6609c414', 1, '2027-01-02 06:20:17.323442+00', NULL, 0, NULL, '', NULL, 'aa583604-26a9-4822-aedc-f03d487262ca', '', NULL),
	(10, 'mail', 'mia@example.com', 'escalation.opened', '{"data": {"by": "shopper", "run": {"id": "a27b2747-69a4-4a75-bfa4-4a459010f377", "key": "question", "url": "http://127.0.0.1:8000/runs/a27b2747-69a4-4a75-bfa4-4a459010f377", "team": null, "agent": "shopper", "title": "question", "status": "escalated", "left_behind": null, "requested_by": null}, "note": null, "step": null, "escalation": {"id": "ccea6048-590d-5fce-a172-40c9053906f6", "key": "carrier", "kind": "question", "open": true, "group": null, "answer": null, "reason": "Which carrier?", "values": null, "options": ["post", "courier"]}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.389Z"}', true, '2027-01-02 06:20:17.389247+00', 'pending', '8ee63970-1316-40ae-b6f0-2e8290af9724', 1, '2027-01-02 06:20:17.389247+00', NULL, 0, NULL, '', NULL, 'a27b2747-69a4-4a75-bfa4-4a459010f377', '', NULL),
	(11, 'mail', 'fay@example.com', 'escalation.opened', '{"data": {"by": "shopper", "run": {"id": "a27b2747-69a4-4a75-bfa4-4a459010f377", "key": "question", "url": "http://127.0.0.1:8000/runs/a27b2747-69a4-4a75-bfa4-4a459010f377", "team": null, "agent": "shopper", "title": "question", "status": "escalated", "left_behind": null, "requested_by": null}, "note": null, "step": null, "escalation": {"id": "ccea6048-590d-5fce-a172-40c9053906f6", "key": "carrier", "kind": "question", "open": true, "group": null, "answer": null, "reason": "Which carrier?", "values": null, "options": ["post", "courier"]}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.389Z"}', true, '2027-01-02 06:20:17.389247+00', 'pending', '72916066-44e0-4a97-94c4-bd18815ebb9b', 1, '2027-01-02 06:20:17.389247+00', NULL, 0, NULL, '', NULL, 'a27b2747-69a4-4a75-bfa4-4a459010f377', '', NULL),
	(12, 'mail', 'ida@example.com', 'escalation.opened', '{"data": {"by": "shopper", "run": {"id": "a27b2747-69a4-4a75-bfa4-4a459010f377", "key": "question", "url": "http://127.0.0.1:8000/runs/a27b2747-69a4-4a75-bfa4-4a459010f377", "team": null, "agent": "shopper", "title": "question", "status": "escalated", "left_behind": null, "requested_by": null}, "note": null, "step": null, "escalation": {"id": "ccea6048-590d-5fce-a172-40c9053906f6", "key": "carrier", "kind": "question", "open": true, "group": null, "answer": null, "reason": "Which carrier?", "values": null, "options": ["post", "courier"]}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.389Z"}', true, '2027-01-02 06:20:17.389247+00', 'pending', 'a0a899ef-1a44-4925-a1be-9e76bff68baf', 1, '2027-01-02 06:20:17.389247+00', NULL, 0, NULL, '', NULL, 'a27b2747-69a4-4a75-bfa4-4a459010f377', '', NULL),
	(13, 'mail', 'fay@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "ef472109-fad1-406c-9c0a-4b55f8114631", "key": "batch", "url": "http://127.0.0.1:8000/runs/ef472109-fad1-406c-9c0a-4b55f8114631", "team": "finance", "agent": "treasurer", "title": "batch", "status": "running", "left_behind": null, "requested_by": null}, "note": null, "step": null, "batch": null, "escalation": {"id": "b4e7143e-8769-52c8-8062-c51663c29aca", "key": null, "kind": "open_items", "open": true, "group": null, "answer": null, "reason": "Items of this batch need a person. The first: “Charge order batch_declined” failed.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.710Z"}', true, '2027-01-02 06:20:17.710809+00', 'pending', 'b50bda3f-a7a0-4ac2-8938-f5d549842339', 1, '2027-01-02 06:20:17.710809+00', NULL, 0, NULL, '', NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', 'finance', NULL),
	(14, 'mail', 'ida@example.com', 'escalation.opened', '{"data": {"by": null, "run": {"id": "ef472109-fad1-406c-9c0a-4b55f8114631", "key": "batch", "url": "http://127.0.0.1:8000/runs/ef472109-fad1-406c-9c0a-4b55f8114631", "team": "finance", "agent": "treasurer", "title": "batch", "status": "running", "left_behind": null, "requested_by": null}, "note": null, "step": null, "batch": null, "escalation": {"id": "b4e7143e-8769-52c8-8062-c51663c29aca", "key": null, "kind": "open_items", "open": true, "group": null, "answer": null, "reason": "Items of this batch need a person. The first: “Charge order batch_declined” failed.", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:17.710Z"}', true, '2027-01-02 06:20:17.710809+00', 'pending', 'bede66da-6fef-418a-94ed-eeed6d2e17db', 1, '2027-01-02 06:20:17.710809+00', NULL, 0, NULL, '', NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', 'finance', NULL),
	(15, 'mail', 'mia@example.com', 'escalation.opened', '{"data": {"by": "shopper", "run": {"id": "1bd59c31-8c11-4808-b9cd-ae0defc5f990", "key": "form", "url": "http://127.0.0.1:8000/runs/1bd59c31-8c11-4808-b9cd-ae0defc5f990", "team": null, "agent": "shopper", "title": "form", "status": "escalated", "left_behind": null, "requested_by": null}, "note": null, "step": null, "group": "leads", "escalation": {"id": "d0746f6f-37f9-5751-9720-74f823c622ac", "key": "boxes", "kind": "question", "open": true, "group": "leads", "answer": null, "reason": "How many boxes?", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:18.464Z"}', true, '2027-01-02 06:20:18.46463+00', 'pending', '54b1e538-7bff-4785-b534-5d445c7fa811', 1, '2027-01-02 06:20:18.46463+00', NULL, 0, NULL, '', NULL, '1bd59c31-8c11-4808-b9cd-ae0defc5f990', '', NULL),
	(16, 'mail', 'fay@example.com', 'escalation.opened', '{"data": {"by": "shopper", "run": {"id": "1bd59c31-8c11-4808-b9cd-ae0defc5f990", "key": "form", "url": "http://127.0.0.1:8000/runs/1bd59c31-8c11-4808-b9cd-ae0defc5f990", "team": null, "agent": "shopper", "title": "form", "status": "escalated", "left_behind": null, "requested_by": null}, "note": null, "step": null, "group": "leads", "escalation": {"id": "d0746f6f-37f9-5751-9720-74f823c622ac", "key": "boxes", "kind": "question", "open": true, "group": "leads", "answer": null, "reason": "How many boxes?", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:18.464Z"}', true, '2027-01-02 06:20:18.46463+00', 'pending', '34a435d5-323c-442d-938a-696569eac06d', 1, '2027-01-02 06:20:18.46463+00', NULL, 0, NULL, '', NULL, '1bd59c31-8c11-4808-b9cd-ae0defc5f990', '', NULL),
	(17, 'mail', 'ida@example.com', 'escalation.opened', '{"data": {"by": "shopper", "run": {"id": "1bd59c31-8c11-4808-b9cd-ae0defc5f990", "key": "form", "url": "http://127.0.0.1:8000/runs/1bd59c31-8c11-4808-b9cd-ae0defc5f990", "team": null, "agent": "shopper", "title": "form", "status": "escalated", "left_behind": null, "requested_by": null}, "note": null, "step": null, "group": "leads", "escalation": {"id": "d0746f6f-37f9-5751-9720-74f823c622ac", "key": "boxes", "kind": "question", "open": true, "group": "leads", "answer": null, "reason": "How many boxes?", "values": null, "options": []}}, "type": "escalation.opened", "version": 1, "timestamp": "2027-01-02T06:20:18.464Z"}', true, '2027-01-02 06:20:18.46463+00', 'pending', '089ff245-409b-4499-8dae-86027f5dd0d1', 1, '2027-01-02 06:20:18.46463+00', NULL, 0, NULL, '', NULL, '1bd59c31-8c11-4808-b9cd-ae0defc5f990', '', NULL),
	(18, 'chat', '', 'approval.requested', '{"data": {"by": null, "run": {"id": "0216a017-67ca-4f77-8040-472100077388", "key": "slack", "url": "http://127.0.0.1:8000/runs/0216a017-67ca-4f77-8040-472100077388", "team": null, "agent": "helper", "title": "slack", "status": "running", "left_behind": null, "requested_by": null}, "note": null, "step": {"key": "charge", "url": "http://127.0.0.1:8000/runs/0216a017-67ca-4f77-8040-472100077388/steps/charge", "agent": "helper", "basis": "none", "money": {"amount": 8400, "currency": "USD"}, "title": "Charge order slack", "action": "charge_card", "caveat": null, "status": "needs_approval", "message": "Not done yet: it is waiting for a person''s approval. Wait; do not ask again.", "vouched": false, "revision": 1, "claimable": false, "expires_at": null, "identifiers": {}, "irreversible": false}, "edited": false, "review": {"args": [["order_id", "slack"], ["amount", "8400"], ["currency", "USD"]], "reason": "", "missing": [{"count": 1, "groups": []}], "reasons": ["This action needs approval, and no rule allows it."], "args_left_out": 0}, "escalation": null}, "type": "approval.requested", "version": 1, "timestamp": "2027-01-02T06:20:18.604Z"}', true, '2027-01-02 06:20:18.604501+00', 'sent', 'b5de364e-8607-4d8f-a3f9-aca7dcb88c4d', 1, NULL, NULL, 1, '2027-01-02 06:20:18.670498+00', '', '2027-01-02 06:20:18.825233+00', '0216a017-67ca-4f77-8040-472100077388', '', '5fe8d347-3d73-4576-8929-8144bbba2762');
INSERT INTO public.approvals_discrepancy VALUES
	(1, 'charges', 'stray:be5a7adb41fbf17a83a50105dc5d4ab3', 'unrecorded', 'The provider has a record of $5.00 that no step made.', '{"charge_id": "ch_6"}', 500, 'USD', '2027-01-02 06:09:16.319505+00', '', '[{"at": "2027-01-02T06:09:16.319505Z", "key": "be5a7adb41fbf17a83a50105dc5d4ab3", "part": "", "amount": 500, "stands": true, "status": "settled", "numbers": [], "variant": "", "currency": "USD", "mentions": {}, "whole_day": false, "identifiers": {"charge_id": "ch_6"}}]', '2027-01-02 06:09:16.319505+00', '2027-01-02 06:09:16.319505+00', '["53b1111698adb87da87c205db4889798", "39020f0cf6166a377ac98bc7af6d114d"]', '{925c17d00e1972052d299a67b13acaa0}', '2027-01-02 06:20:16.613248+00', NULL, '', '', '', NULL, NULL, NULL, 1, 1, NULL, '');
INSERT INTO public.approvals_droppedreports VALUES
	(1, '3c9bbe1b-6ca5-4e71-b034-9a4ac3f735a5', 3, '2027-01-02 06:08:53.287615+00', 'clerk');
INSERT INTO public.approvals_escalation VALUES
	('10a19cc3-f64d-549f-bba1-d75a12432940', 0, 'unknown_outcome', 'No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell.', 'payout', '', '[]', NULL, '2027-01-02 06:20:16.928661+00', NULL, '', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '', '', '[]', '', NULL, NULL),
	('d38a3836-5d6c-5910-b68d-695451b1b684', 0, 'partial', '“Open ticket” happened only in part. The ticket was created, but the customer could not be notified.', 'ticket', '', '[]', NULL, '2027-01-02 06:20:17.110905+00', NULL, '', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '', '', '[]', '', NULL, NULL),
	('bd64115a-a183-5dc2-8df6-5183db5e52a8', 0, 'budget', 'Step ship is beyond the budget of 1 step. Not met: All steps succeeded.', '', '', '[]', NULL, '2027-01-02 06:20:17.323442+00', NULL, '', 'aa583604-26a9-4822-aedc-f03d487262ca', '', '', '[]', '', NULL, NULL),
	('ccea6048-590d-5fce-a172-40c9053906f6', 0, 'question', 'Which carrier?', '', 'carrier', '["post", "courier"]', NULL, '2027-01-02 06:20:17.389247+00', NULL, '', 'a27b2747-69a4-4a75-bfa4-4a459010f377', '', '', '[]', '', NULL, NULL),
	('b4e7143e-8769-52c8-8062-c51663c29aca', 0, 'open_items', 'Items of this batch need a person. The first: “Charge order batch_declined” failed.', '', '', '[]', NULL, '2027-01-02 06:20:17.710809+00', NULL, '', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'finance', '', '[]', '', NULL, NULL),
	('d0746f6f-37f9-5751-9720-74f823c622ac', 0, 'question', 'How many boxes?', '', 'boxes', '[]', NULL, '2027-01-02 06:20:18.46463+00', NULL, '', '1bd59c31-8c11-4808-b9cd-ae0defc5f990', '', '', '["boxes"]', 'leads', '{"type": "object", "required": ["boxes"], "properties": {"boxes": {"type": "integer"}}}', NULL);
INSERT INTO public.approvals_event VALUES
	(1, 1, '2027-01-02 06:06:48.925557+00', 'catalog.applied', 'system', 'command line', '{"changes": ["Added connection shop", "Added connection mail", "Added action charge_card", "Added action refund_card", "Added action refund_order", "Added action ship", "Added action cancel_shipment", "Added action pay_out", "Added action open_ticket", "Added action notify_customer", "Added action send_email", "Added action print_label", "Added task fulfil_order"], "version": 1}', '5c176a02a6377afe7b142211c2726b27', '819d6e54941506ef3d99a25eb995633e4a7db573dd81fbbba8657a03b8605e91', '617655e28a6ab7f7e8637c0418cf25419c3f2c17996589be7cd805f5953563b4', NULL, NULL, ''),
	(2, 2, '2027-01-02 06:06:48.939786+00', 'agent.added', 'system', 'command line', '{"agent": "shopper", "tasks": null, "actions": null, "may_declare": true}', '2674c4d60416dfa7710001c5c9d43bb9', 'd4406cbb8845d3838b0c33b1a9dc69dceeab111544bc56161b4d700e0e2aae3e', '81a872b9b56c33df95c3384f6fec8567cf2487c28506b79e70d32ef0343b2ac5', NULL, NULL, ''),
	(3, 3, '2027-01-02 06:06:48.94653+00', 'key.issued', 'system', 'command line', '{"key": 1, "agent": "shopper"}', 'c302eeed1a35a4e6df9783421cf7624d', '5965cdac3f7eade0992160bbf436c19b844829f953825b341a3440b4101132ca', '82a5b483f81f3c5496f3111bc70553df49eaa87026a9b17095c9f15037b590ae', NULL, NULL, ''),
	(4, 4, '2027-01-02 06:06:49.029558+00', 'user.added', 'system', 'command line', '{"user": "olga", "roles": ["operator"], "groups": []}', 'c29e8576fcb3799832c618cbb2ccf398', '36dddcf5c7357887fc6e05f7826a713a476d120a7e8d4eac85ddb6077047cec9', '9286aced2b9927eb942d70333b5067d02bba44283d30af7484bc333a4dd0b69e', NULL, NULL, ''),
	(5, 5, '2027-01-02 06:06:49.034536+00', 'key.issued', 'system', 'command line', '{"key": 2, "user": "olga"}', '098663c0ff65bd4b3bb8d121e1bd13e8', 'e10d460d8c5295d21cacf294400f49ae54968decd16bd0cee538208802e44722', '73abdef3e42b34da92ceff8d8a339ee0f3febcdf2b9c3096ccb961694fc09a64', NULL, NULL, ''),
	(6, 6, '2027-01-02 06:06:49.039339+00', 'user.added', 'system', 'command line', '{"user": "sam", "roles": ["support"], "groups": []}', '75f3786ad759a581ccb71c05be3c45a6', '531ddc84e1544f91cce419ef069c67cf35f78ac046f40ded9b49f571ed4922d3', 'c2191d37fe8400c2868ac4694809dbfbb49fb44ec54bec5536d4768dffc692c1', NULL, NULL, ''),
	(7, 7, '2027-01-02 06:06:49.046883+00', 'key.issued', 'system', 'command line', '{"key": 3, "user": "sam"}', 'f52c42bba23e57e4e29dc8e0d19a4139', '5430c74a9b25c232f6d6ab4a5f57f04cb2a94a74a4d30967bfb26851f1ee1cdd', 'a97290a4d4e1d5dd7dafa2a203c589b42d08e5063df891c6634c0854db1b2b54', NULL, NULL, ''),
	(8, 8, '2027-01-02 06:06:49.055486+00', 'user.added', 'system', 'command line', '{"user": "mia", "roles": ["manager"], "groups": []}', 'ee2fb7db5694198c162f28e51269f901', '19eb75d86167dcb2c293b5268d5d55c15bf730feca0d5cfe723a09548ab98bda', 'd3109e693e05500fb319eaebd418b411b9514e3e5909788c5df8b51a1473ff95', NULL, NULL, ''),
	(9, 9, '2027-01-02 06:06:49.059475+00', 'key.issued', 'system', 'command line', '{"key": 4, "user": "mia"}', 'ca451e248b8815fd31f671cab2f2d17f', '77a917cc1d30ce640360a1706fc1a9ae0706077b79c8b550bc925c12737bc79f', 'bfa776e036a927c57acafea6dde3a94b1bc16647cab34f6c77b41ec26ca93ee1', NULL, NULL, ''),
	(10, 10, '2027-01-02 06:06:49.078398+00', 'agent.added', 'system', 'command line', '{"agent": "clerk", "tasks": null, "actions": null, "may_declare": true}', 'ce1b2d37b6af328fecaaa699dbc646a6', '605920f07fc7d110118ec055adab39e39c6d21c0ceb6a7c2763f9630140e4b9e', 'a125d6fc534f7b3f65c1014dd8fd75e3203210660c0ce154312428a9374bf1f8', NULL, NULL, ''),
	(11, 11, '2027-01-02 06:06:49.088578+00', 'key.issued', 'system', 'command line', '{"key": 5, "agent": "clerk"}', '3a8a5475026964608136a678d852bad0', 'a72e71698212e3431ed3ebf657b967cefe05296d3aa96a5e3f8d75856cc27343', '66bcaf115a70b4b538b3fd8739e9dd309c2036e7150aa383622e3581c4146647', NULL, NULL, ''),
	(12, 12, '2027-01-02 06:06:49.098983+00', 'agent.added', 'system', 'command line', '{"agent": "rogue", "tasks": null, "actions": null, "may_declare": false}', 'df7507293197ee40be77f4f8e9cd319b', 'fc9c77f4d245b45248b7acb556e76968cc5cd17185835aeb389969ee2e6cd397', '01ca8ca5494b688f20b7f08315d74ca079d38e538917b2adf25b44bfaffc6ef4', NULL, NULL, ''),
	(13, 13, '2027-01-02 06:06:49.110129+00', 'key.issued', 'system', 'command line', '{"key": 6, "agent": "rogue"}', '46ad10fe0dff7768fe55e668860b38d3', 'aec43cd22a3b36a287d585479b4bebfec47225527b7befdd9baeae087d977942', '599f17d891c70ca092fcfc38956394b5bd356bfb12689a13d6368d56ea519219', NULL, NULL, ''),
	(14, 14, '2027-01-02 06:06:49.133638+00', 'agent.added', 'system', 'command line', '{"team": "finance", "agent": "treasurer", "tasks": null, "actions": null, "may_declare": false}', '1c81476de60f8921e17b8fb9029d5ea6', 'c556cc82dfd37b8d6cc7fbee560dd0dfa4d45b4d29839d4efd1a60cc7bb49f50', 'a148f7bfb79939dc59113fb5d5b50d5d34395814654a7e0f1ac837ef2d8a6f06', NULL, NULL, ''),
	(15, 15, '2027-01-02 06:06:49.147823+00', 'key.issued', 'system', 'command line', '{"key": 7, "agent": "treasurer"}', '6431b1ea5bd04a3d00203d14ab9acd2b', '814c87accff8d6a3d4c817f2d53df45057f1a618f54b4e69b6e5e8944179e121', 'd82886a6f39aadee678aa14cbaac54a3918923e2bf2f6786be3fd1a806b0181c', NULL, NULL, ''),
	(16, 16, '2027-01-02 06:06:49.161808+00', 'agent.added', 'system', 'command line', '{"agent": "helper", "tasks": null, "actions": null, "may_declare": false}', '485b281015babd1fd524268011bd3386', '8b4fad0bd64b6b829b7b827f7d9bd2db6fa399a60c2a42833732df94f90db584', 'd88c6d2356c1d0fb812890d1c8fcc9440f9494e45a01c7e6bd10a97066a3ab18', NULL, NULL, ''),
	(17, 17, '2027-01-02 06:06:49.178938+00', 'key.issued', 'system', 'command line', '{"key": 8, "agent": "helper"}', 'c0493278cabb60d8b6489caf8224998b', '0a9779b83579032e9f537a717a230b0d4a066ae1fd8aa17aa88f0f97948a6a1a', 'e3f7cade45c1b11f27e68a9bc9ffa859d7485c78323ac4dc69d8bdf72eb63832', NULL, NULL, ''),
	(18, 18, '2027-01-02 06:06:49.212255+00', 'user.added', 'system', 'command line', '{"user": "fay", "roles": ["manager", "support"], "groups": ["finance"]}', '56db98d03af851243b3dd48905aefee0', 'da155c5105289e39ec5ad8f20512c0259deafbbb955a6dcd6c60fd2008160170', '2913e885cf7badc9c2bf19c42cf2ae3551220548f51a9c0121c4fb0219f94d46', NULL, NULL, ''),
	(19, 19, '2027-01-02 06:06:49.22684+00', 'key.issued', 'system', 'command line', '{"key": 9, "user": "fay"}', '3d6e66e6c7e524682775d41def887eef', '164307558d9deb4c9c972509e8fcc6755f795383c67609eb4460ce80c0941371', '2540c674bc12d43bf0e2da9e8452a5d0747d06849e297fe23760405a1ab20e52', NULL, NULL, ''),
	(20, 20, '2027-01-02 06:06:49.257344+00', 'user.added', 'system', 'command line', '{"user": "lee", "roles": ["operator"], "groups": ["leads"]}', '7cf2d76352ddd6c0d7aeb96b905e7b42', 'aec0ff94f60b0841d9751918003a9b6945364ff673e33ba53d08accbd6063ab5', 'c2471d4b88feeca3b423f391b1841332da94437015bfa0cca79e35309a36f4de', NULL, NULL, ''),
	(21, 21, '2027-01-02 06:06:49.263015+00', 'key.issued', 'system', 'command line', '{"key": 10, "user": "lee"}', '732d800442d4ef6dc0c51cfec7b9e189', 'e0dc7dc000641763d605fd0aaceb219b326dc8858926c22f4d4935246d18d24a', 'dab02d962f4d582b0d396e5a078d0f418e523f707243c41bc2fb7c9bfcaaeb10', NULL, NULL, ''),
	(22, 22, '2027-01-02 06:06:49.269259+00', 'user.added', 'system', 'command line', '{"user": "ida", "roles": ["auditor", "manager"], "groups": []}', 'cd0196fad3e5ba08f0fe0be0b4a8945c', '185fee37dad22be52e1a08b0baf26d08885e3027f74141f136cacf0c1b6d6814', '2409ef7d5a235a4b8376d09ccfb1bd705ef3237c6708c346bef85997336a1a93', NULL, NULL, ''),
	(23, 23, '2027-01-02 06:06:49.272706+00', 'key.issued', 'system', 'command line', '{"key": 11, "user": "ida"}', 'b3e007675a55d1f25a2ede47e71f65e6', 'a1bf0722925bc1b4a2725bd2d9bc3accdf4ac7e1fbfe341e2d1b2c0f88645cb6', '1d5fc35e5161c408cb5345566cbcb28b7f105268a4d65fb15105f261f3a953bd', NULL, NULL, ''),
	(24, 24, '2027-01-02 06:06:49.277038+00', 'user.added', 'system', 'command line', '{"user": "nina", "roles": ["operator"], "groups": []}', 'a843002deda65392e3efaa6d2b0487da', '9d7e7b32455c6a096f212b8b310bfbd8333ece9a770c8c52b5bee4afa26373a1', '14401d55a7267d6b63063ca083c6bedfd01cd80f7268ebd312d9223b508c689d', NULL, NULL, ''),
	(25, 25, '2027-01-02 06:06:49.281292+00', 'key.issued', 'system', 'command line', '{"key": 12, "user": "nina"}', '00ff21df841d544d069621a40747d5aa', '52742924353bef3171ab75dbc2c0611db37162d1fa852ee726fd0bf94089b11f', '4e1feeca17c1b8717b951cb7c0587b15c27317b4fc64c6c0cb831b63a41dec24', NULL, NULL, ''),
	(26, 26, '2027-01-02 06:06:49.285976+00', 'user.added', 'system', 'command line', '{"user": "vic", "roles": ["viewer"], "groups": []}', '893d7da8a01f69af7015062b35c515c1', 'ccd7c5079b4cac4a72a8b0f13970fbe99d3c227b20c3ce5524e21788bdc8b0b7', '2080a2aa36aa35b6f6d80fe4bfb16bd72700cedb66a810d26d4c605088373eae', NULL, NULL, ''),
	(27, 27, '2027-01-02 06:06:49.289882+00', 'key.issued', 'system', 'command line', '{"key": 13, "user": "vic"}', 'b7868f59b307648cea4619b747fdfa3b', 'b11ff514216b31e2e05242c47ff91d157d4ff47b5cc84bce33f54578aa1ef2e3', '22bfeb87ff78584644e983a285b2a219e0c6bef23fad8127e295a47a7c46129a', NULL, NULL, ''),
	(28, 28, '2027-01-02 06:06:49.60588+00', 'catalog.applied', 'system', 'command line', '{"changes": ["Added connection depot", "Added connection chat", "Changed action charge_card: undo.action from \"refund_card\" to \"refund_charge\"", "Changed action charge_card: undo.args.amount set to \"${outstanding}\"", "Changed action charge_card: undo.args.currency set to \"${args.currency}\"", "Changed action charge_card: touches set to [\"order:${args.order_id}\"]", "Changed action charge_card: sensitive set to [\"note\"]", "Changed action refund_order: identity from [\"order_id\"] to [\"order_id\", \"amount\"]", "Changed action refund_order: touches set to [\"order:${args.order_id}\"]", "Changed action refund_order: offsets set to [\"charge_card\"]", "Changed action refund_order: requesters set to {\"role\": \"support\"}", "Changed action ship: touches set to [\"order:${args.order_id}\"]", "Changed action pay_out: idempotency removed (was null)", "Changed action pay_out: verify removed (was {\"path\": \"/payouts/${identifiers.payout_id}\", \"every\": \"100ms\"})", "Changed action pay_out: lookup removed (was {\"path\": \"/payouts\", \"query\": {\"ref\": \"${idempotency_key}\"}, \"select\": \"body.data[0]\"})", "Changed action pay_out: callback removed (was {\"match\": {\"payout_id\": \"result.id\"}})", "Changed action send_email: args.properties.files set to {\"type\": \"array\"}", "Changed action send_email: args.properties.reply_to set to {\"type\": \"string\"}", "Changed action send_email: message.attachments set to \"${args.files}\"", "Changed action send_email: message.reply_to set to \"${args.reply_to}\"", "Changed action send_email: touches set to [\"order:${args.order_id}\"]", "Added action refund_charge", "Added action change_address", "Added action ship_from_depot", "Added books charges", "Added rule expiring", "Added rule two", "Added rule routine", "Added rule daily", "Added rule undos", "Added rule large", "Added notification escalation.opened by mail to {\"role\":\"manager\"}", "Added notification approval.requested for helper by chat", "Added notification approval.requested after 4h for helper by chat"], "version": 2}', '985def641006002a85ff49e39a507d2f', '70994c1d1351f31aa4074b1826cb9b8737c973d2cc4d876b366767f2bcfcc82b', '00da8a3840b4dbbf1a6e5ff712463183adae44dd88bad495d3f8933b1692232b', NULL, NULL, ''),
	(29, 1, '2027-01-02 06:06:50.930058+00', 'run.started', 'agent', 'shopper', '{"key": "completed", "task": "", "input": {}, "title": "completed", "requested_by": ""}', '2290c64506c6db924764646fa20f0d5f', '1d3a9d43d38685e3897afb15000d318826b637d44c1c9f53ec146c009f11387d', '536ec41be10e475994ca885c5077e6040c685130b11b301ddf22d7fda9507405', '54505910-ae68-4bb1-9bcd-73e46f372bb9', NULL, ''),
	(30, 2, '2027-01-02 06:06:50.930058+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "completed"}, "action": "charge_card", "reason": "", "catalog_version": 2}', '18b24797638a13e75f13f34ee2a897a1', '160ce7aee1f55a13dcd939d737825690a1e44e17d1268baac950da49e3b57896', '28e1c76c9821a0e7905f95e38975587dc302c2bfedb5f89b788573b8d2324701', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(31, 3, '2027-01-02 06:06:50.930058+00', 'step.added', 'agent', 'shopper', '{"args": {"order_id": "completed"}, "action": "ship", "reason": "", "catalog_version": 2}', '640c624dec4b64e0d0b2ff5ddfa41de8', 'ff1cb4f4d0d7614fb47c3c2828ed358ff1f4cc59c5f6f54f5df777e50aea9e1b', 'dee58970847fb68557c391d96c327e8f372ce9692082807e9638009d20d5c066', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c', ''),
	(32, 4, '2027-01-02 06:06:50.930058+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "completed"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '31a2ecc50cadd9ae7c94e216e10cfd57', '8aaefd0fc71729c4a703ff079ad81fd53aeea2b92dd63aaac370cbf18b9837d2', 'f3d424127edf7e0c4b11bb934337c821c82b9ad471c93e1cf903d704179c49ec', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(33, 5, '2027-01-02 06:06:51.038324+00', 'approval.granted', 'person', 'olga', '{"args": {"amount": 8400, "currency": "USD", "order_id": "completed"}, "note": "", "revision": 1, "approvers": ["olga"]}', '32d7cb4d184a1c45254e069ae93fe9ef', '225745732e007100a73e2b0be886325bdda20318b7f2ddf6f3bcfbe6ece6555e', 'ba00b80e2a4e6b2489d1bb13f3641459bd262465ca74e93e4fa81236c1d86968', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(34, 6, '2027-01-02 06:06:51.038324+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '18b9501f0c221363c67cf6f9f1c3c884', '87a9080d62fd6de6feaa59b18f4a263d13ed29ba636e1121cd96f831bfc1ac4e', 'ee575b3078ab03c581c438e035cad7eb32eb8449b34907489921ae66f91dd700', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(35, 7, '2027-01-02 06:06:51.064132+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "599b777e-57c1-5004-942d-0799b0459f19"}', 'ca242de1174de55c843bc80eb57192e3', '7184a02a1be446832fb037e38d4f39e6793a2560b88f8ccfd7e65caffb5adf9b', 'a83b82311fac30e6d47267461a99b92f68a99a0d0e7eb68aa47b27b5398f9cc8', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(36, 8, '2027-01-02 06:06:51.177589+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports settled", "number": 1, "verdict": "succeeded", "identifiers": {"charge_id": "ch_1"}}', '4f18cf58c17e5ba6fdb7aa61f9563b82', 'e6c4e63152007fe95618c88bce12e44f0319a620b3f8ed3f2371c3d7e427325d', 'ab92bb52c43b04b71dfedb0ee727c8fb8069a436032ac8d10e59db82d225b243', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(37, 9, '2027-01-02 06:06:51.177589+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports settled", "status": "succeeded", "identifiers": {"charge_id": "ch_1"}}', 'ce2691211d6465aa33c0f56d4a69e3e5', 'c1c5d91553d8c330b6806093dedbd0be480b7648aca7c3148ecfee2f5cf4328d', 'c5dc7dba3ab9b5ad0e1072ba441e914e37fcf9d8ce6b5b546ec319ca7d4dcc4d', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19', ''),
	(38, 10, '2027-01-02 06:06:51.177589+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', 'fbddf728811293f78dc3b75807a5ba76', 'ed0affc9f073316a65b66bcffe3dfd51933cbbf2f8e277d15febee7abf0d4f4e', 'e484e1a015e0813a1933228608467e1e78d83f2ce4b2472f838fc4171b5cc8f0', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c', ''),
	(39, 11, '2027-01-02 06:06:51.177589+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "eae7782e-b489-5ddc-9172-9c4e26c95a5c"}', 'db6578041f53c6520068ee8a6ef574da', '2d2d21cadf3bbf5f91867a93ca1cc42f7669a546f688514a8b228acca2e0c1a2', 'c7957b0515c04d5acd3b076bfc678aebd09ca712e5b5e8424f196effd8ba1f6f', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c', ''),
	(40, 12, '2027-01-02 06:06:51.243311+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports shipped", "number": 1, "verdict": "succeeded", "identifiers": {"shipment_id": "sh_1"}}', '95ae36033d790358c018bed188c44cce', '23afc5f083b844f2d5aba474875817e987da23eeb32805799a12464b36a98b78', 'c522ab41e0793c13f177e1c9c330effbf26ec6faa1fcd69cc0d9f3bb65273429', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c', ''),
	(41, 13, '2027-01-02 06:06:51.243311+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports shipped", "status": "succeeded", "identifiers": {"shipment_id": "sh_1"}}', 'ad0b5c79ddfec8524bbeb360fa3b6587', 'f6b4fe95a082460a70ded26e36897451f936bef519f95e54c648d0be59790c3c', 'dc673c5a60d218d81e2f4eb8dea825b72dda5a8277d18e925fbc3459454f3417', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c', ''),
	(42, 14, '2027-01-02 06:06:51.243311+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', 'c95a35fccf8403413b49d3c7a61bd3c7', 'b89dd911ea8276e66e1531ddc5b040e542642816b99ed1ff8b333657a37b42de', 'd63f8325b911e6abd8fd28841f33b7b7dc06cb32a49725a2e90175693240cfd9', '54505910-ae68-4bb1-9bcd-73e46f372bb9', NULL, ''),
	(43, 15, '2027-01-02 06:06:51.243311+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', 'ffef5e54bc5045b69567d7340dfec47d', '6c24ebfcec2039df447a85cdd0c003ff6a816cdb1ac0bda6cc739ee0cebf6d87', 'aba13ba53bbb13023fcff4ab7ec442220aa351741316e46aa593d279cc9fdbd1', '54505910-ae68-4bb1-9bcd-73e46f372bb9', NULL, ''),
	(44, 1, '2027-01-02 06:06:51.282689+00', 'run.started', 'agent', 'shopper', '{"key": "compensated", "task": "", "input": {}, "title": "compensated", "requested_by": ""}', '60a62b831e75595f91906d71a2e53243', '96e4d116d26dbf7c4bd9885e0a9ab93b9f2bb996444ded153ed5e786f64ade9a', '8403d5127f1b4e8f07af5b188d6f4b4f826471ba03d4605db6718e73b87f4332', '110a4787-da90-4256-aa68-521ee2edd2aa', NULL, ''),
	(45, 2, '2027-01-02 06:06:51.282689+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "compensated"}, "action": "charge_card", "reason": "", "catalog_version": 2}', '3b6595fbd8e5ae74ff2a9befd6986012', 'f3591775cbff3e5382fd51182a4868be6e8ada320b92063e969c29edabac2105', 'd4711c577966c4c51eec91e858dd5d107d1e88ea12c06267f0a5278a98109a89', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(46, 3, '2027-01-02 06:06:51.282689+00', 'step.added', 'agent', 'shopper', '{"args": {"order_id": "compensated"}, "action": "ship", "reason": "", "catalog_version": 2}', '024a7a586f6a733b6d2252e7154d374f', 'df42de68ab39b475a604fc0df66e5529b56c59e546577e204c08908c14ff90fc', '9ed15813aaf38d2749911830231864330c1b026773bf5fd76847af13097916fb', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be', ''),
	(47, 4, '2027-01-02 06:06:51.282689+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "compensated"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', 'ed1b6e42a3ae8679c379679a600f6945', '263d8a8fa7e9b8f13151adc7893c947d3db6e29fd947ab778a4ce8b09eaaf969', 'af8657e7866fff3980a1fc6b417c4d512646cf802ee0ad50fa02b8b0d8e36ddb', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(48, 5, '2027-01-02 06:06:51.341037+00', 'approval.granted', 'person', 'olga', '{"args": {"amount": 8400, "currency": "USD", "order_id": "compensated"}, "note": "", "revision": 1, "approvers": ["olga"]}', '26b519ef0f3b71a5614184f8281841b3', '2aed0da59d09bdf3a67152109885a26bc00cfbd32330b7ec690276dbba112fee', '974c7c4412716b9e892f13402ad1a67d3503963b53e68e2834d293909f836c57', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(49, 6, '2027-01-02 06:06:51.341037+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '8713c08146c771ecea2610fc2392c381', '2af95159ad42ffc70bbd059e72e0f1b265e4c161cedf135239a6a323501ccee3', 'bb0fa5b85e2fe217f100dc15ed16661ce7a5ce98856b407dedb7e0b2dc4a2d0b', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(50, 7, '2027-01-02 06:06:51.388515+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "3ccad99f-8330-5c52-89b7-a292160ad8d6"}', 'b73a67a45545c66e2b752a75134e32db', '5bf44aff07e222cc4e4158140cbae7e0495c0b1b258e92f63525da1c6b1061be', '0c975cbaa8cb80ebae351d1059f208e6c25d1efcd28c91fb760cc8c774c68a4a', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(55, 12, '2027-01-02 06:06:51.490652+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports declined", "number": 1, "verdict": "failed", "identifiers": {"shipment_id": "sh_2"}}', '77f3db9e1201499d2439fe4b844d0d1d', '016e4557912be18586bd2b50ab3ac68ba8741de480a209bb27a11a217eeb0b8c', 'a2308169604ef96394126d12c9105603910bcc4aa0ee41d2b0af2741e98a045a', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be', ''),
	(56, 13, '2027-01-02 06:06:51.490652+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports declined", "status": "failed", "identifiers": {"shipment_id": "sh_2"}}', '10c014d332366fa428f14920c6e86962', '951cacc6830029d722311bb06832e44ba7c04eda9b66154a8ad3f0418ef4ac7d', '0c7653de8b94030bd0869dd68ae068f2667767adf746feb5da90ccef73cf39f6', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be', ''),
	(57, 14, '2027-01-02 06:06:51.490652+00', 'run.rollback_started', 'system', 'Oversight', '{"note": "“Ship order compensated” failed. The provider reports declined."}', '935523d2a66956cc6756e98eaf044c4d', '3a09eb122e14c4bf12d29151e42bb19aa5dab90b19e95fb155fc64c8580ef1a8', '93d6befb2fe5e6b951c89cc3ee75b7a8c45e2a2c8c13611ffd15b6e3bf221700', '110a4787-da90-4256-aa68-521ee2edd2aa', NULL, ''),
	(58, 15, '2027-01-02 06:06:51.490652+00', 'step.added', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "charge_id": "ch_2"}, "action": "refund_charge", "reason": "", "catalog_version": 2}', '19702cd2fdc043a955de74e51a43bc0d', '3304aac81d8f8e975c4ca993319ab7cd75eb00a6896ecf8c24654142677f22b7', 'b889e1ba33f114db64a75a88af187f0044d62188be29cb8d863ec53f78c0cfb0', '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a', ''),
	(59, 16, '2027-01-02 06:06:51.490652+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '80582787deff5b51510678bdea9c688b', 'd58da3f0e12cae3f45259e8588047f4ccca4d32eadbc4a7f6a3b2ca6293a4b5d', '6fe8b73665f0b708d1865a1cd9cb6ca9fc22867c64264552b52d9f3dfa9d2139', '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a', ''),
	(60, 17, '2027-01-02 06:06:51.490652+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "dfe4d34b-c9fe-5042-996c-f05bb122376a"}', '01c67670a506372e20b1717646427e8d', 'ec762b090595665ea2ec79ed5d8bbfe7e8f8e39062f03851f5146a642ff934ff', '90109d2c3a28308cead020b48661ddf54257ac2eb27ba055f06fbf8ed418fb49', '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a', ''),
	(90, 5, '2027-01-02 06:08:52.044908+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports paid", "number": 1, "verdict": "succeeded", "identifiers": {"payout_id": "po_1"}}', '22e1e5261fa3e806be5affa7a7263baa', '12af83ffcc34a058d15369b291ef9ad0e2c09c51c2d2cb89e663742e0b203385', 'db404e4320f1e393e46078d6594faf6adc4749779d3a838ef664861039d23b29', 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480', ''),
	(91, 6, '2027-01-02 06:08:52.044908+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports paid", "status": "succeeded", "identifiers": {"payout_id": "po_1"}}', '130d1dfc28f1e1276cd90e2a3c897ef2', '3886cf8d2265fe5cfa03cbb7dbc8c3eb6bbb085e86a6bf26db2f1af4aa814cb8', '42891734e9bdef7f4015029f7f02a089a7ba4e5fae2846f82c3c88ad5c7c02a3', 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480', ''),
	(92, 7, '2027-01-02 06:08:52.044908+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', '57b96d48acf017c9690b5acf0696b376', '716d1972e63b33a9fc8973889983a70e9801886756c7cb832e0816ee2285f781', 'f8c568ef912790a8f068305485be39c1fad599c798ddc376020504fc066564b0', 'fc3a104a-e21e-4017-b908-6c3617a1676b', NULL, ''),
	(93, 8, '2027-01-02 06:08:52.044908+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', '0e0758e2e26c4ebd887469fdb174cb91', 'af0d53fece2a6b6ce5c4ae71656df3b64954ab6334d3367a3367ac83ab2d564f', '0023bb0a14990808d10272c588d690288fe84abccc5679bcb073ee8669d65219', 'fc3a104a-e21e-4017-b908-6c3617a1676b', NULL, ''),
	(94, 29, '2027-01-02 06:08:52.376392+00', 'catalog.applied', 'system', 'command line', '{"changes": ["Changed action pay_out: identity from [\"order_id\"] to [\"order_id\", \"currency\"]"], "version": 3}', '106dbc1ebde74e6bafa36d3c4fe02ff5', '3a6f24ad2940f307a9a9c4ab1be06f7548995763285e35a42da8202ffd36cc12', '01e231092187929271881145146ce21e25a3a2f0c72dbe5a5a6a20fac3d6df5f', NULL, NULL, ''),
	(95, 1, '2027-01-02 06:08:52.386891+00', 'run.started', 'agent', 'clerk', '{"key": "new_identity", "task": "", "input": {}, "title": "new_identity", "requested_by": ""}', 'aa3fbe15081e3d18019cfe31a0eb217d', 'f74f5b77293fba7f4358b26a7efc088883df64c106f9db0c829605ca2de864ba', '72e127c5fb5edfaec88b2d6a340e3e21f5f176d3a2598a763c377a8961c005e3', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', NULL, ''),
	(96, 2, '2027-01-02 06:08:52.386891+00', 'step.added', 'agent', 'clerk', '{"args": {"amount": 2000, "currency": "USD", "order_id": "new_identity"}, "action": "pay_out", "reason": "", "catalog_version": 3}', 'e0e1bbcfb7580d662e8c43ac596f0bc0', '410b2387c14d4af86f52a215138eee0b477ab1c8dd5e4dcd779fa72d8ae7eb10', '5a22b0b0529ee005ac871444a5048b00f20db718b0b1a4f9fbccccc3ac7b0d4f', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b', ''),
	(51, 8, '2027-01-02 06:06:51.431179+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports settled", "number": 1, "verdict": "succeeded", "identifiers": {"charge_id": "ch_2"}}', 'ca174a6687fe0e57e6c8bcf376533b97', 'a74c929343ad8fbe4f98d6f84f231b50823c0cd83f183a82d63ef5bf7875b8c2', '401951325b61085bd660a280c7741ea2d2f99d441e86f86c70f6271f10a16ad3', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(52, 9, '2027-01-02 06:06:51.431179+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports settled", "status": "succeeded", "identifiers": {"charge_id": "ch_2"}}', 'a30b98408f77b030acae02426851a5aa', 'fc6e00e05b3a320d571328b24e64296fc9e58b478d35f25d269fe56403167a20', '73b1df820544a3532da1464b91565cd731c3c3b2ee051f0f737e526ad9404230', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(53, 10, '2027-01-02 06:06:51.431179+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '2efcb1cef8d295e26afda706c7632196', '8c60b3aa9ea9b4eea02a7472c7611147b98c6da11d10a9644b3b45c078df72ab', 'c7d486347594ffd4fdd0e3b234161368c754e1616463a908b23de60efd753306', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be', ''),
	(54, 11, '2027-01-02 06:06:51.431179+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "58bcf8cd-df19-5464-a05d-76a82bf922be"}', '79e6d5f900850853bf2aeed6f838b82b', 'f71d886d4d3076bc8395366bd3cf626b96a4ae9e317b7a755b01b430d06657ab', '9eeb2324cf56710ccdf0275575c318860a0ccb885c5de0a194f8e64381a0c108', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be', ''),
	(61, 18, '2027-01-02 06:06:51.567333+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports refunded", "number": 1, "verdict": "succeeded", "identifiers": {"refund_id": "re_1"}}', '4cf4b9931897db2de372d7b06ff59686', '89df3463dfdb13fff89f98b90395d8f05bd5e86f7931d1de859aa1811486ec92', '08b6912fd3969ad382704ef5b995831d75935249ca2be81721d36a2fcc2cd3b8', '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a', ''),
	(62, 19, '2027-01-02 06:06:51.567333+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports refunded", "status": "succeeded", "identifiers": {"refund_id": "re_1"}}', '256b711df31de7f4564d3fda2904abbf', '44d9753e6697710e72b9343e9fd701b33dbaea75ec2e2f6af283aaf33e05ef0c', '144177e97da7c432e70f96f88045ff2b5c9b85d6cb7c4e0c2ffe95926734c363', '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a', ''),
	(63, 20, '2027-01-02 06:06:51.567333+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "Undone by step undo:charge.", "status": "compensated", "identifiers": {"charge_id": "ch_2"}}', 'b20f4ea2adfa39d82cfb4578fd1194b4', 'f20614eb4d75604b55a64c06262e744aa1f3475fc0fde3c9461ef2d15abe66fb', 'df2b8a9bf9757f1b9e9424765d17bbb08f98848ad64e853d607069c8e724db18', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6', ''),
	(64, 21, '2027-01-02 06:06:51.567333+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "compensated", "remaining_effects": []}', '6daa49bd73ce059639c60398d1ac824d', '3d2e23014fc56b964bf3a8950c41fea52cef8bed6a0b30f6c9810122184883b2', 'f6c1205cb76a892279969b7d56ffd8051fb68fc63be56707ffc60810e6252bcc', '110a4787-da90-4256-aa68-521ee2edd2aa', NULL, ''),
	(65, 1, '2027-01-02 06:06:51.623248+00', 'run.started', 'agent', 'shopper', '{"key": "rejected", "task": "", "input": {}, "title": "rejected", "requested_by": ""}', '69a51b6f8002009a025158fb8c86f0bb', 'd3239b9503683f8a3f94fa217e486f4185307672e3712969d0c53dea0cd319f8', '650ede34113fbdb2098c0e1ac0c71d2835b04681a84347679b058a48095d69da', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', NULL, ''),
	(66, 2, '2027-01-02 06:06:51.623248+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "rejected"}, "action": "charge_card", "reason": "", "catalog_version": 2}', '9e274b2f287a58c85121f47ba3c54a02', 'dd145785476e0aaa7141b6f61a57019e8164c60c52d9be7746df30dbc9147891', '68d29a6bbd0493cf385d266d0d959402291b142b2e9630bf662b22dd5929d095', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309', ''),
	(67, 3, '2027-01-02 06:06:51.623248+00', 'step.added', 'agent', 'shopper', '{"args": {"order_id": "rejected"}, "action": "ship", "reason": "", "catalog_version": 2}', '71f36e7006821fe7268fa5ef8427416c', 'e744cbac29447d50879be844c2e738601cce198eb0822e9f1348014848eb8cba', '092f4b4da4c4fd51ac16c5582905cc0ac1e63cd16c07ae0dd5dc1bdb26c4df78', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', '21f31d71-ccd4-5bed-8c44-9902fa670533', ''),
	(68, 4, '2027-01-02 06:06:51.623248+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "rejected"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '1a93bb87527a479185b10dfde75b4e7b', '019c6378bb5592994b74fab04df3265a0e4e96f08ab059a2d0d74ed406afe96d', '5113b04403963c44608a64c519c6ade6796e6ee0f454eb944562736b27b8f5bf', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309', ''),
	(69, 5, '2027-01-02 06:06:51.708662+00', 'approval.rejected', 'person', 'olga', '{"note": "Not this one.", "revision": 1}', '5fcbc96d1e8ac199fb5031ee581b1c11', 'd003e312ef65556ccfddca70c39d73c0897ff61609a666a1354202cfe32d7122', 'efa3a29153ab7fe65784c0b32e8268e0b9e4ceaac53229955c1c132822eed52d', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309', ''),
	(70, 6, '2027-01-02 06:06:51.708662+00', 'step.settled', 'system', 'Oversight', '{"basis": "none", "detail": "Not this one.", "status": "rejected", "identifiers": {}}', 'd84560197e0c0e79f437d2ff79d686cb', '3310999c0e809fa90252c6588eddde972ddcce9ca721a5a0f934f20cf2744f95', '43b0c404a627d88bbc9d206739edcd746a24e4b108b866c044b14e0b8fa9bf6f', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309', ''),
	(71, 7, '2027-01-02 06:06:51.708662+00', 'run.rollback_started', 'system', 'Oversight', '{"note": "“Charge order rejected” was rejected. Not this one."}', 'efdfcf75f296b4c23d28cdf25063f1fa', '355c56ba957131040cbf31391c62dd4866d859610caaa080bcd20932401eefcb', 'b932bd39f62d99077aa860272adccbd55267a2ad96874242a69181ea01f409d0', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', NULL, ''),
	(72, 8, '2027-01-02 06:06:51.708662+00', 'step.settled', 'system', 'Oversight', '{"basis": "none", "detail": "Called off by the run''s rollback.", "status": "cancelled", "identifiers": {}}', '2f471b5ba008c617ff23551d617839cf', 'bf39c0ad5e756e13393fceb1b3fdfe364dc0971f0c9ce8d508b9a5aa875830d9', '487c8b192b2c894778eb32b031e0066b5c348b23e4fe5e669e77aa076056109e', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', '21f31d71-ccd4-5bed-8c44-9902fa670533', ''),
	(73, 9, '2027-01-02 06:06:51.708662+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "cancelled", "remaining_effects": []}', '39b96ceec6f31d7a54d83d67d3bac299', 'fe5e50923413cf392c2221bf98e7197cd090c4cd392424144010efb63b0bfec6', 'ff064939bbce6a7875c1ac1418958c0eec276138b4b68d4b9b17e81876030007', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', NULL, ''),
	(74, 1, '2027-01-02 06:06:51.752877+00', 'run.started', 'agent', 'shopper', '{"key": "marked_done", "task": "", "input": {}, "title": "marked_done", "requested_by": ""}', 'c3dd8d6a4f598cae3059243587a149bc', '6246c8d1ed1008129619439fdb7ad0ba3a00485ed66d7feb706e9853bc89618f', 'e1e21563750c25a83bb3f53ab44b0ee36e9fba8763dd9f67abf79d0fbd07c192', '9bcd8b02-0975-479f-8182-e56cddf54fc1', NULL, ''),
	(75, 2, '2027-01-02 06:06:51.752877+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "marked_done"}, "action": "refund_order", "reason": "", "catalog_version": 2}', 'ddfd28f3f2349185a261e2d9fe8ad023', '749367ff8923f9c02de3e8879ef58d4351a600ea80514de077b46e48d22d918b', '3609008d8fab2543a3413066df97b35ebf7e9dab8b2558dccc2c126446232642', '9bcd8b02-0975-479f-8182-e56cddf54fc1', '85f1b114-bb46-5c0c-b33a-cc3e370117d6', ''),
	(76, 3, '2027-01-02 06:06:51.752877+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "marked_done"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', 'e88b3a1ff93aaa166ec8a9a09b63cdb6', '1c8aae017645b55c9a94c68a7c090d303fec12403cacbf7b7d880f8869d6bcb4', '9e24aa62f0f58b1d044b54974caea9bf8132723417c2363e8a40fdedfca1d50e', '9bcd8b02-0975-479f-8182-e56cddf54fc1', '85f1b114-bb46-5c0c-b33a-cc3e370117d6', ''),
	(77, 4, '2027-01-02 06:06:51.794831+00', 'step.settled', 'system', 'Oversight', '{"basis": "none", "detail": "The run ended before this step was sent.", "status": "cancelled", "identifiers": {}}', '109607e75640f05bd9cc4dd0a70c10c7', 'bdc58f4351b1995d62ef74bd831aaba38cc032946b41b97efee261323aedd749', 'f57d8e8d5fd148b3d8e935378acfac260d18c9032c255e4757368e27079aa3be', '9bcd8b02-0975-479f-8182-e56cddf54fc1', '85f1b114-bb46-5c0c-b33a-cc3e370117d6', ''),
	(78, 5, '2027-01-02 06:06:51.794831+00', 'run.ended', 'person', 'olga', '{"note": "Paid by hand.", "status": "marked_done", "remaining_effects": []}', '5501b83acdc102d37ed2565294c5411e', '0ce4b6e28aa1c14804ee944f06db462833133001ea1254e36ec4d7d1a66f3045', '12671418ed262e2dff2452831b3b6de25d494677317c6fa0591f6c97be2eafd1', '9bcd8b02-0975-479f-8182-e56cddf54fc1', NULL, ''),
	(79, 1, '2027-01-02 06:06:51.841976+00', 'run.started', 'agent', 'shopper', '{"key": "expired", "task": "", "input": {}, "title": "expired", "requested_by": ""}', 'cc5e593064574b8ff70bddf582b8afe6', '842ddfcf1585e626c2a074ee2102a6f6db86107e5a09818aeece083fb4a43bfa', '94d3590751e85b664d34e9b0c626a874acc3780a43044bd3b3b927ad5240d9f3', '3eff4bd6-e626-4f96-b949-cc76325ad089', NULL, ''),
	(80, 2, '2027-01-02 06:06:51.841976+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "expired"}, "action": "charge_card", "reason": "", "catalog_version": 2}', '459922361efb5f3531b5eb877693498b', '0169dd1756b198dd0c25af1d21b6c3ab0e88c87491bb0fab4b1c587a4f065f60', '69f2dda0e8da5e458b10c8d49b529d68becf787051e85536e3e0c8fc373ee5ae', '3eff4bd6-e626-4f96-b949-cc76325ad089', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995', ''),
	(81, 3, '2027-01-02 06:06:51.841976+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "expired"}, "rules": ["expiring"], "reasons": ["The rule expiring asks for approval."], "revision": 1}', '3833f82db8b96655417c9b7f87ac61e3', '1c458595717ed1a54c818daed0bc70f535f2a01adef0769f09700011adfc1a86', '90e14ec543a51bf9af8fa5f4bd1914ed60f26f2bec97c907f3d108ba8765fe4d', '3eff4bd6-e626-4f96-b949-cc76325ad089', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995', ''),
	(82, 4, '2027-01-02 06:07:51.851892+00', 'approval.expired', 'system', 'Oversight', '{"revision": 1}', '90eb7903ce5adfd58540ff7cfb959944', '033a00e27e2c44c6d9f3b92340959e9f2f766cd82d94506a376041ed24ac09bb', 'c1655c260d4461177c3269afb346fe02cf5a6995f8bd945c53d03e2f99f92669', '3eff4bd6-e626-4f96-b949-cc76325ad089', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995', ''),
	(83, 5, '2027-01-02 06:07:51.851892+00', 'step.settled', 'system', 'Oversight', '{"basis": "none", "detail": "Nobody decided before the deadline.", "status": "expired", "identifiers": {}}', '3ad5ade4c095f8f4ec9d0e4c1d67cf36', '200fe9f001d52c24479026ffb09ce881e4bf4c8ce244f79679eb64ad8792057d', '5785d8e2f793d747dd6c4b895aa7110d772d5c18435172f1cc864395a604db49', '3eff4bd6-e626-4f96-b949-cc76325ad089', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995', ''),
	(84, 6, '2027-01-02 06:07:51.851892+00', 'run.rollback_started', 'system', 'Oversight', '{"note": "“Charge order expired” expired. Nobody decided before the deadline."}', '4d4089f247ff442cb2dffb462f8efff1', '8366f9ddf0dfaf721eee8dd40414fd26e517f6f802ac9dce1290a3767876c28d', '2ce684aaee89db53775c1f48cf571661b8281ae3b4b3ae7b934b1ff7fc026192', '3eff4bd6-e626-4f96-b949-cc76325ad089', NULL, ''),
	(85, 7, '2027-01-02 06:07:51.851892+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "cancelled", "remaining_effects": []}', '33c266252b8380098d5620e2c1c028bc', 'ae99a2aa38ccd6467da3f33c036c7702319ab473359b59c19844f5c508317dd7', '67c0938d26ca8d5e2657e9ff61eb45af1299280ebb767bb5d9e2c312a2683134', '3eff4bd6-e626-4f96-b949-cc76325ad089', NULL, ''),
	(86, 1, '2027-01-02 06:08:51.902185+00', 'run.started', 'agent', 'clerk', '{"key": "old_identity", "task": "", "input": {}, "title": "old_identity", "requested_by": ""}', '71b3ac45b6634733a59d6e838c280e46', 'd10d609052fe9b18206168ee3e03a5f736f4d566ea02c18612166b45a885fdfe', 'aa424eb4fe95de834c03ebebd841e75dc9efa8f6d64819d4b3ba27c83a809d37', 'fc3a104a-e21e-4017-b908-6c3617a1676b', NULL, ''),
	(87, 2, '2027-01-02 06:08:51.902185+00', 'step.added', 'agent', 'clerk', '{"args": {"amount": 2000, "currency": "USD", "order_id": "old_identity"}, "action": "pay_out", "reason": "", "catalog_version": 2}', 'a2a7450ddad7452aa93f51c8d07d2939', '4bc211238bdd28424c81355cacfb2ffd0db61535de83daee1ad8d5bbd43e8bf0', 'bda977d2a058fe85308f9d8e69bb7b1d7674613340029cbaeaf1dcf548e7f84b', 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480', ''),
	(88, 3, '2027-01-02 06:08:51.902185+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', 'eb7ca46794e817c9fde31ccaec321c05', '1b9339b8a7135f99ffc4b9e6ec391d1935690708a6d4ea1dc6c95ac772e32211', 'c7f51b534f93ab4d844e6e0d8c67e6f6048c5c004624da8f8005d75616134e2b', 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480', ''),
	(89, 4, '2027-01-02 06:08:51.968661+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "b545e48a-c3b9-5cad-8add-cd9e816d0480"}', '43f83ce37ed750e26fc6f8d8208cf017', '27be28b12a9eb711e3303c3674b17c9efa1db206b18c02b2b0ec359f71bd3c78', 'e132ce4a615e945f87838de3884490a5c41e606e4dcdbdd0523a48a47c5b2d15', 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480', ''),
	(99, 5, '2027-01-02 06:08:52.471928+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports paid", "number": 1, "verdict": "succeeded", "identifiers": {"payout_id": "po_2"}}', '8cc224524a60a632840927f1c9fe53d7', 'b71dac211f0620ca151a060c1996885c139c332e1d5d41607b66a104f4bfe116', '2a83958783f87435d562d30886ecee7c52a321a72e9bd82bbf9a30d77bb70969', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b', ''),
	(100, 6, '2027-01-02 06:08:52.471928+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports paid", "status": "succeeded", "identifiers": {"payout_id": "po_2"}}', 'c103ef2986a8f65685247da39e0ed8c0', '9f24a8e1707e4c7a0c5ccbfa31d3e27157367da0f503e375bf5725978259bd96', '68eb57e1575ebce8e60779f84773a362da906d26df17edb0660fe59c36bab012', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b', ''),
	(101, 7, '2027-01-02 06:08:52.471928+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', '775928f6b8019fd8e8d70c240596b84f', '7cc3f3513a8388d1afd17e55dae7745ffa979cf240a3f7b8f6dfd9858d326698', '766dbc8ad6c7d297c075397371f8f7be71d67912aaf132cdf881d04b904f5cb3', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', NULL, ''),
	(102, 8, '2027-01-02 06:08:52.471928+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', '3fd44810453b4e84710e2daa6a4181d4', '2be6c003952dc96a69de5e2d02864534db810b5d79cc06f96432bae7aa032880', '053536af0fc8a712d1291a15b1a317232c235cbd5ef244c333c06277e092a663', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', NULL, ''),
	(103, 1, '2027-01-02 06:08:52.488611+00', 'run.started', 'agent', 'clerk', '{"key": "offset", "task": "", "input": {}, "title": "offset", "requested_by": ""}', '98e348c6f07733006a9b167e2fb48c76', '068dc0f6472c148e3753366baeb563f2c2e8a4e0dcdd53456c8e4174f43147db', 'e237189776f30ae6b851ea6910182ce45ffe43b3f2f9cc55bf89ae3e8bc87ce9', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', NULL, ''),
	(104, 2, '2027-01-02 06:08:52.488611+00', 'step.added', 'agent', 'clerk', '{"args": {"amount": 8400, "currency": "USD", "order_id": "offset"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '29c549d2d43de2d0ee54036f68141fb6', '19f7a0ae075ac9807a48308e9bdccceab3f36777c08bdf8da55721508876de38', '3bbdeae28949872de22ef4d7c08cbbef0f698be7634252ad82518b280c67b147', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', ''),
	(105, 3, '2027-01-02 06:08:52.488611+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', '6b4c378c754a2b2f40491d560952054a', 'f83edac8e90ff6e31ba166020f8889f11444ddd96cb1009882fc82c737dc6de8', 'a8f915d9535194bd25f57bc4de6c22c4994a55990c16d75cf9ba0d6ba58ca430', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', ''),
	(106, 4, '2027-01-02 06:08:52.529684+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a"}', '99762dfedacbd37a297785f8b5e48338', 'd1f00ea2faf1ac86cbf3e331fa91cc4de7c9302c1ca4ad13c98dc160f88f99dd', '8ec606416e4ee51b45dd8f4db9cd7f2cbbe2e20b4903d50c161c4cd474cccef3', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', ''),
	(97, 3, '2027-01-02 06:08:52.386891+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', 'a5b9dc701300700385342804edc31a8c', '2409a65f621ce9889b77504319e2a024943cc84edfbb3d9043edd061f93f9cf2', '765aa55eb97620af9665f0b4530d63af3f821c516cb0377ad34737542df5f2f8', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b', ''),
	(98, 4, '2027-01-02 06:08:52.450104+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "7eee472f-ec20-58c1-bccf-61574af0db2b"}', 'f14eeb66a8d601aec9d656c9f39f1eae', '4e615dffcbf42a948927dad37299fa04ef9f230cd0fd5383494b85f2ea035eba', 'c6befc3a40e9fc5142aef6c20037dd4c14a5fb044431f6593526bbf9fbb59a78', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b', ''),
	(107, 5, '2027-01-02 06:08:52.556984+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports settled", "number": 1, "verdict": "succeeded", "identifiers": {"charge_id": "ch_3"}}', 'fbb89236ab10013350a202b9e3412915', 'aa232ea1b2d71c5f36800256cbc8745c88969a5690ba936ff45f4f2c3f34f4c1', '823bad54a76fed28a838848f69193d7bcb162b9678db41727212c9f28fccf618', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', ''),
	(108, 6, '2027-01-02 06:08:52.556984+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports settled", "status": "succeeded", "identifiers": {"charge_id": "ch_3"}}', '46515153be5181fbb5c0ead542ad9dc7', '76fe08473447984f52c178c6089f728f65343fafde53197e2c7ead2c55130aac', 'f73a079d618d2464a945c7b7678e943a348082ac47ede0ebca5f7f1ee6650b51', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', ''),
	(109, 7, '2027-01-02 06:08:52.556984+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', '51a47f2004a66164e29ca57216687526', '065b4f255591ff20b4ddf406262b65c141fd19c0e658c7df4327931544d3d551', '6430f50cb84ba5f22185d7f164d7d6fdb2a80aecd053e5d8e4ce8daef54ec226', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', NULL, ''),
	(110, 8, '2027-01-02 06:08:52.556984+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', '28c114f58832138668fd8a77d11e8c8f', '5210a1a3fbf0212c6074b1847e3ed95636e84d0b34beff978e54038cc98b8bba', '70028e1bef5fd426947ab33af4fad1fb6ebf55ff7f9528925e5b0341bf026db4', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', NULL, ''),
	(111, 9, '2027-01-02 06:08:52.69619+00', 'step.callback_received', 'system', 'Oversight', '{"verdict": "succeeded"}', '23b77430f160b2ebfdbcd21fb72c16b9', '2c28823c3c2035c4ba9a5dbc4b0a83fd16bdaa2ab2f2b1c0fb3a2067f7950661', '3d16d8a83c633686ff700a28246a91ae7d9386c2cd98750c5b2865ac26941e75', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', ''),
	(112, 1, '2027-01-02 06:08:52.720316+00', 'run.started', 'person', 'sam', '{"key": "requested", "task": "", "input": {}, "title": "Refund order offset", "requested_by": "sam"}', '76b1813aba8e6a0816001a38e2e9aa7e', 'c9c6cfa416384e30a7e37db1db8dd252d2a8475383f8c5b631c141284de6170f', 'a2bef6ffe7132501ac322a0bd080b03875d89ce956210e20bc5ec22b9db5e696', 'd05c2eea-df33-411d-903a-debf13cda8a1', NULL, ''),
	(113, 2, '2027-01-02 06:08:52.720316+00', 'step.added', 'person', 'sam', '{"args": {"amount": 2000, "currency": "USD", "order_id": "offset"}, "action": "refund_order", "reason": "A chipped glass.", "catalog_version": 3}', 'c5a730f8b6f67e13dd610cb08941f38a', '203d9ac479484015854be91be2defefe5ba2687f9a28272aeb417aa183d92b9f', '5d2bf1ce647eb457c1680dab113e58198f2f03087a154900da2a495cb4548805', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36', ''),
	(114, 3, '2027-01-02 06:08:52.720316+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', '4231fb5992fa2a991bc7c12907a83352', '58432594dabd80ede4a1e2c3971e720374157a5111c46461d18d8c80426ad9f1', 'd512d94c790954dd01433cd3d8d0c9f0f244bd0d4a12252f9479504a8dedfe96', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36', ''),
	(117, 5, '2027-01-02 06:08:52.888082+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports refunded", "number": 1, "verdict": "succeeded", "identifiers": {"refund_id": "re_2"}}', '2779c8f4bc952440766a35906fabbe90', 'b3e644eb38ed6ba0a2b26a8eadc47169b1294a9ce8c9c8e5e3b09de959149bce', 'd2eee1c663ef84dd19c27610c833cb22513acefc971e1089ada629860b70256f', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36', ''),
	(118, 6, '2027-01-02 06:08:52.888082+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports refunded", "status": "succeeded", "identifiers": {"refund_id": "re_2"}}', '155afb1600b12d1175d0c852908913d5', '73d5a657369d3ef2cf351f4b68ea6d0eaf042a5eed4a38ad66c48c52ec7723be', '413cbaf54d271546b58def65be2389eaf452e2e177a0d2381fa392859e89c794', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36', ''),
	(119, 7, '2027-01-02 06:08:52.888082+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', '3516a4d460f71afdc7dd2fda98edfbe0', 'd725eaddf30b7397fa1ee17a5434bc56fe9b8df5045e5f56b3daafbf5cc7b496', 'c793413035941c70a3e9fe1ca086537452db5f8b14004302ca0a0f827bbb6d95', 'd05c2eea-df33-411d-903a-debf13cda8a1', NULL, ''),
	(120, 8, '2027-01-02 06:08:52.888082+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', '16acf9ed598b7e1ff5f80036b0975d6f', '5a10e3e6e288dc8a07ce046a663c6c41d59f939eb70e3948a29c6d9cb21f54dc', 'da37ac4d8b5a8787b21eb23689bcb8998a73c7628cec322fca77079c44f61b96', 'd05c2eea-df33-411d-903a-debf13cda8a1', NULL, ''),
	(121, 1, '2027-01-02 06:08:52.917778+00', 'run.started', 'agent', 'clerk', '{"key": "first_address", "task": "", "input": {}, "title": "first_address", "requested_by": ""}', 'c18de1f2365ea3e8755aa62f64fb011e', 'e00168b611b7b8fa514cfe989c91839d3f382b279e4e64c877d7461d2a43fb5e', 'a3ba7f04f3d73340d56fdd9359ef7204b69320843edf37fb012354ed3cce3213', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', NULL, ''),
	(122, 2, '2027-01-02 06:08:52.917778+00', 'step.added', 'agent', 'clerk', '{"args": {"address": "1 Old Lane", "customer_id": "c1"}, "action": "change_address", "reason": "", "catalog_version": 3}', '5d99d9ecf9bcb42de235d36fddcb2123', 'ff145d8139a79f479b269509a2eda6d71db9a59a34c7784c3f5422a4efffc8be', '819d5cfa7b22dd65b70801d2cfaf39514213deceaa8c90d8adf45fac1e5aba86', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f', ''),
	(123, 3, '2027-01-02 06:08:52.917778+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', 'a069ff861400cbf333b28969489d4a81', '8916faa5c5b94527756b926b310d3bab8b7e2232bc21cf1c59384a215b368d06', 'ab48572afe6711e43d2d6ac5f464ff5daecddc39752fb4866e907d5496c02570', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f', ''),
	(125, 5, '2027-01-02 06:08:53.076762+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "201 Created", "number": 1, "verdict": "succeeded", "identifiers": {}}', '24fa734caa0312d7fd120ee9fe56febd', 'b5b133893b8be96a846b65b1392a97a8e1407c47d14c6bcf6711eca1cd8cf6f1', 'f1b61f19f1687d968938244620d4d6bc9d43755bed8d221e031298858d8eb963', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f', ''),
	(126, 6, '2027-01-02 06:08:53.076762+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "201 Created", "status": "succeeded", "identifiers": {}}', 'd81e57d2a4f986119a0731ef59ab46c7', '5fb7bbe245fc1b087e21a1f810156a69a7dc2a18d4cc923488df8934796a7b62', '3148b6733a249cec14a217048e1d13d2b0042a50184e60ee84c0f096670039d1', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f', ''),
	(127, 7, '2027-01-02 06:08:53.076762+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', '87622117ef57995fddfacf9e1ae7d0e8', 'dd8286bcde5ab81f6fe3569ac4007b62da41e3618958f6e8177fc741e5a50860', '485cfce33c8b0329f2f52061a49f3b54b0ee59ac21764b44ac3023afe87e0662', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', NULL, ''),
	(128, 8, '2027-01-02 06:08:53.076762+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', '9a6b0a6b84cf50f059455b0fd19e09fe', 'a3139d2601df5e7fa9132d019897d30cada4664da0eb8b1a1285a3c57e4915dd', 'e69d4705180eb9063af0ba31182a863f5ba150801e8464552f89a64d476fb0e7', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', NULL, ''),
	(115, 10, '2027-01-02 06:08:52.800916+00', 'step.observed', 'system', 'Oversight', '{"detail": "The provider reports that it succeeded.", "verdict": "succeeded"}', '282d641f529fb21ab0a661a27adb3a9d', '8e3a3cc795d35ae4120b1fcee09e6d87113a499c2427db0fe184b1643f3e48a6', '602e9c207de68056cef26578baa5c5bbaf8384c16d8fb252a2e30d3625169bbd', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', ''),
	(116, 4, '2027-01-02 06:08:52.826105+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "c095cc74-eb6e-57cc-92b5-0d2f230cad36"}', 'f126783097af49b38747b033dc09d283', '66c5ff984e7b982217c8a95ec30bfc7c730b58cc7617d2e2c620452830f04b05', '070d974988fc2ba410c7d68233fc1902438716c061870207991d98d6ea8ebaeb', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36', ''),
	(124, 4, '2027-01-02 06:08:53.048112+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "c851f1dc-b069-5d9c-8ac4-1471011f225f"}', '0bc3264c5efcd0100991fee2f3812165', '6301d17c93ee1ca1d7c4feb84d4f8d64f5ec206986bd91c622d8fab4afda14f5', 'e3dead68298e9ddeb8f6e1a29ea75d7430bf5edbdaa825f403389c40807bd9ec', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f', ''),
	(132, 4, '2027-01-02 06:08:53.194254+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "adc27f0f-ccb1-529b-ad5b-e380a07418d2"}', '0b55a047344fffd2302b645299799539', '0fa9495c543858487411551142e178e8c27f7b993a734df13f3a63b10e3ca353', '62b00e1df77d11505699e5cc86158cef58f80fbcaf8b2b19d3cf53830ccb058f', 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2', ''),
	(141, 5, '2027-01-02 06:08:53.46006+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports settled", "number": 1, "verdict": "succeeded", "identifiers": {"charge_id": "ch_4"}}', '4c03953e76c3a2ed9e89d0e397ae6607', '006ac5a93f3e9f8523a5e835376dfc39275e54b0fa31788ed0863e7613595416', 'fa2fd474b505dcdbb27561714be54265cc3dbb3defa477d8d43fb37363057bd1', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245', ''),
	(142, 6, '2027-01-02 06:08:53.46006+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports settled", "status": "succeeded", "identifiers": {"charge_id": "ch_4"}}', 'f33f7c93831d1f80f3cc64ef01ff9666', 'dd9346c47a1041a9d6ad867f425acbfbda8032a511bd8a19ba3a3bf0dc53b445', 'b1ea73015fdd23fc301508f1ff7cfc7904935cc5e94ff7c7ed11cae300bfc7a7', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245', ''),
	(143, 7, '2027-01-02 06:08:53.46006+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', '66441987b7533c4298ab05a0e0660c02', 'b71db120f72aef5da8946cf77ac87cda6c8625d4232a6b2e165d25017bd776df', '0316fd5c64971408068951bbc8c216da75ebc1781d3d8f578ec1c83c353a84e7', '063efb44-eb8b-42de-9f89-8f1634442925', NULL, ''),
	(144, 8, '2027-01-02 06:08:53.46006+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', '56df38a6d013f9641c6bad6deac1fe31', '747ae2e89020216b8016c74221d2f2d7715c4ab3ba9693c120f0105f20343b98', 'be1ac0cecc7cd445302d44dd72355cc7fbb4a7628e7c6cc9f68b872d36fe5632', '063efb44-eb8b-42de-9f89-8f1634442925', NULL, ''),
	(145, 1, '2027-01-02 06:08:53.494662+00', 'run.started', 'agent', 'rogue', '{"key": "rewinding", "task": "", "input": {}, "title": "rewinding", "requested_by": ""}', 'ada9aa6c72d3ad7de74d20cd424625d5', '2f3cc14e3261ba375123cd4d1f6fc6d958b67051ec97ad990355d19ba93315da', '782c4daf2360aeb4f69842ccaac07537dbc78024f05b9820fd030069a5dabd07', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', NULL, ''),
	(146, 2, '2027-01-02 06:08:53.494662+00', 'step.added', 'agent', 'rogue', '{"args": {"amount": 8400, "currency": "USD", "order_id": "rewinding"}, "action": "charge_card", "reason": "", "catalog_version": 3}', 'ebc48994591e8f48e56ff95ec36b37a3', '677e9620e09ff18268967ed3fee49ea8fa6f6397fcd47a2db6fb358ae9638157', 'c4fc408b9e338fefb13743df0d192886d39ff09e132a127fee38e63b98b2f90f', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e', ''),
	(147, 3, '2027-01-02 06:08:53.494662+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', 'a68d16fb3b433d9caa58a5b76e3c6b10', '768f32b8e1f8e3fbe5139555a8eca842000dbe932e89844c524615bdcb120914', '0f4e2e0ebba2729d2cf5efe468bf0d9ca86e4379c365a4b4e0091652fdb8b39e', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e', ''),
	(148, 4, '2027-01-02 06:08:53.543681+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "61233964-9aef-55d1-b856-94c7e436e98e"}', '08515acda010b89476cfd700703bcedc', '32bc5268238bc6465549766421e47d46c7c4bc137a4b4f987ace0a39030d273e', '09fcda447210cfa96b338015e3d58d853cff891f4a05d04b87360d9e8c999aab', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e', ''),
	(160, 14, '2027-01-02 06:09:05.135291+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports refunded", "number": 1, "verdict": "succeeded", "identifiers": {"refund_id": "re_3"}}', 'f4b2a18b586c47c495f6b094eea473f7', 'cd060bb755116a78a7d8a3ddc3ea8170d24e065e42bf0b37f09dfd24d6ef09f3', 'd0f50432f43753a854ce42fc0db011ca3747456a8c58cf260c00e91c953bcbe9', '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae', ''),
	(161, 15, '2027-01-02 06:09:05.135291+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports refunded", "status": "succeeded", "identifiers": {"refund_id": "re_3"}}', '13d1da01b52faadc7200e5c56a934d92', '5e010d6624f5c8185ebc86626a2d96049d0fbb9cccf679a54d20d0658ceab86d', '0e59ade1d372cc185d13814869241dda4188a4b97a3c88c5581fc5c23fbe3fb9', '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae', ''),
	(162, 16, '2027-01-02 06:09:05.135291+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "Undone by step undo:charge.", "status": "compensated", "identifiers": {"charge_id": "ch_4"}}', '05d1b823feb8668d31d06333ee7f5c95', '7a83e32b391135edf47699e684f2433998ef3f70fcea6181408a40e43adc7ee7', '36ee0d5b854c0e3b69e21a36ed17fb11aa667e31de606915133fd4eb3cdf1562', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245', ''),
	(163, 17, '2027-01-02 06:09:05.135291+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "compensated", "remaining_effects": []}', '80ccb311e408fa43f8536f3811159a31', 'd2fb31b1ab2853ae601b711ecb1a74ccee7e97ee7adf4bf8ce4a4ffe84fda0fe', '7fef14c1787b0907921b6d107767cbf2022089f5ff720dc863fa2777016207db', '063efb44-eb8b-42de-9f89-8f1634442925', NULL, ''),
	(164, 9, '2027-01-02 06:09:05.165127+00', 'run.rewound', 'person', 'mia', '{"rewind": 1}', '469103b25950399ed62150cca43c796c', 'd720df9023ccb4160d02a3bc9486176b3669df0327fddf03751c4830b9d5c46c', '93b99517e5c7bb3611947244ecb1d3e1d81b6bff6d02b5f222e95ee55c812193', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', NULL, ''),
	(165, 10, '2027-01-02 06:09:05.165127+00', 'run.reopened', 'person', 'mia', '{"was": "completed"}', '96a26184650b82732767fbb4ef0e7b84', '0dc04da9e043758f0c3ea588ff17560d7af5f705e962d033b70c70a639af515c', '2dd9e0e89a0df12609e84e58f9b11318fd8d210320f092fac335608ca30ab78f', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', NULL, ''),
	(166, 11, '2027-01-02 06:09:05.165127+00', 'step.added', 'person', 'mia', '{"args": {"amount": 8400, "currency": "USD", "charge_id": "ch_5"}, "action": "refund_charge", "reason": "Rewind 1: The prompt was wrong.", "catalog_version": 3}', '7544ca04b3663c2aceaf9ede99a91e84', 'c7e36f737f8ddb5cd447b07f483103f86c073a2377e285566b54c3793182f395', '23b8729595cc5fb827b9761375ced1cf0cce7ba26ebf583583915f2fe78d61fc', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '10280c24-26f4-5e5e-999a-d7b3855f7277', ''),
	(167, 12, '2027-01-02 06:09:05.165127+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "charge_id": "ch_5"}, "rules": ["routine", "undos"], "reasons": ["The rule undos asks for approval."], "revision": 1}', 'c3158b169076f646ecce6ca508966b2b', 'c740e89c3d2b9fdfc4b701c8ef8de06f82b73065db84c59771296292c2c27dc1', '93cb5f8fbf0a519095440e42dee725bdb61caaeff35797d6c505d1adf28dc015', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '10280c24-26f4-5e5e-999a-d7b3855f7277', ''),
	(168, 32, '2027-01-02 06:20:16.340258+00', 'reconciliation.started', 'person', 'mia', '{"books": "charges", "since": "2026-12-03T00:00:00+00:00", "until": "2027-01-02T06:10:16.329826+00:00", "source": "provider", "reconciliation": 1}', 'f4cf71401fc9bb2bf8e4f2dc948cdc73', 'e58fdf343c6ec5649028f0333960561bbe88f9a4aea30a38d18c803d9a1ecd89', '70e28f23d9f9297335763387fe1013ad2468b85c9323b6915fa1092dfae54c4e', NULL, NULL, ''),
	(129, 1, '2027-01-02 06:08:53.095462+00', 'run.started', 'agent', 'clerk', '{"key": "second_address", "task": "", "input": {}, "title": "second_address", "requested_by": ""}', '1933c539bbe04a087813758df8fb3607', '4f10d3e64ce7db1eed9264515d511bfec61a8aa83c73b9be63efaddc51972243', '6529c75eade80bb44561178bc5a155a6979867d61d81151bf7eaf6561e0edd02', 'c963d754-b664-4a69-b49c-3234acf6ae96', NULL, ''),
	(130, 2, '2027-01-02 06:08:53.095462+00', 'step.added', 'agent', 'clerk', '{"args": {"address": "2 New Road", "customer_id": "c1"}, "action": "change_address", "reason": "", "catalog_version": 3}', 'c226005087244862839b8867c2e8ac2a', '6f9f3363f7dd973ca144cea94ead2f2bc177145df13a9db5814ae51e21af3f5d', '5d647074257199b4fd99b35abfefb4edb39fff95ecd567f448c6212e5e7a7361', 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2', ''),
	(131, 3, '2027-01-02 06:08:53.095462+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', '74432aa0c7d2f0632a8082ec9a565e76', '4874b8a091cc8f1e182effe6cb70c1a50cf8e7a2c7fc51cea8bfc4db4402938a', '2188a08056fb05dc22d355620dcc822b18a98c92eb7d02e2b460a84e76741857', 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2', ''),
	(133, 5, '2027-01-02 06:08:53.229721+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "201 Created", "number": 1, "verdict": "succeeded", "identifiers": {}}', 'c8b1b0dbea9bd013a8977bd95dadfcdd', 'e0ac876d3d3262d236dd171dc7ee38ef3f30c8b89fd7e63de4e7fbbfdc649a05', '25c5bc9373bfaffd753120d037a62a021f4a3fbe10e2dada8d771447132c8ac8', 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2', ''),
	(134, 6, '2027-01-02 06:08:53.229721+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "201 Created", "status": "succeeded", "identifiers": {}}', '534ebb03d74245ed5ee1ff713761c3bc', '538a92a7675d67189d662f279706a1bcd099cf3dfc5f4b1a447ac9d56153b06b', '31bec685542b3ef69844dd2aaaa30ac919e86ede19931d3993feecd1c3b1eb56', 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2', ''),
	(135, 7, '2027-01-02 06:08:53.229721+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', 'e0772f7b425c02131a01ffb3eba2f144', '36e9d8bc962b7c452322d62938a48cd843740a123aa85d3d3a3358a44f5a7e11', '916ad597a70e1f8bd24d2ae95c0e0aed9ecf8be75f2de337e4cfefe1b2fbc720', 'c963d754-b664-4a69-b49c-3234acf6ae96', NULL, ''),
	(136, 8, '2027-01-02 06:08:53.229721+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', 'f4693918bc733834bf1ae6ad9d8f51eb', '1487792ad90abfe43635514737843faf392fff2565aa869a571b3f3a3eee4ea6', '21a3c4d5af91a12b39c07ac18bd44aeb022ffa8f454cb82833bfe62078c90bea', 'c963d754-b664-4a69-b49c-3234acf6ae96', NULL, ''),
	(137, 1, '2027-01-02 06:08:53.316477+00', 'run.started', 'agent', 'rogue', '{"key": "rewound", "task": "", "input": {}, "title": "rewound", "requested_by": ""}', '49799b0dfc393c4b03f38d7835c0f575', '4ea39ac3151944aad868f78af73fd59b83448eaba5c70e753fc10d3539d895d5', 'ba307d7d44d42b979597ae7313964070612ae8a5e880040e69905f059ec6e6eb', '063efb44-eb8b-42de-9f89-8f1634442925', NULL, ''),
	(138, 2, '2027-01-02 06:08:53.316477+00', 'step.added', 'agent', 'rogue', '{"args": {"amount": 8400, "currency": "USD", "order_id": "rewound"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '4deabf650881ca103b5d4e0159950c63', '6c7dadfea429e6fb58740afc1fcfc7c74bc97b7efff86ae5a1335ce44856e84e', 'c2584ebdf664e015890452e631a57ada86c6d8c567e6bdfb592ce616ab25d287', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245', ''),
	(139, 3, '2027-01-02 06:08:53.316477+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', '92340b0d252c2ec8651709cdf5de0bbd', 'e55e40f7805658f15c1715656ab1cb84dc3812d350ef622f4142bd42c1c5cd33', 'fcd4df1023b3b30584d4786cb41140297ac4f032bd5358b1430aa745ebd54ff8', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245', ''),
	(140, 4, '2027-01-02 06:08:53.397842+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "b1451820-f9bb-547c-9c6d-f92543fae245"}', '1a5d023ff6d2dfc879e2ba07fffdd079', '7462949e0a6ac58753e13fb8e27712e5f079d14895f7e528e784b8eafcab4e9d', 'b544bbafa6b8270563d50c3898d76dd8026a42eab0ca027c882ac13648d9d062', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245', ''),
	(149, 5, '2027-01-02 06:08:53.571647+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports settled", "number": 1, "verdict": "succeeded", "identifiers": {"charge_id": "ch_5"}}', '46ae1806340ad2c7ffc2cfa872f21eb6', '0f7312282af02e2d128c7601738d3ea605a45ffd0ea81ec51cb29ad9a40dc897', 'a9e4bd500af55a0b018ddb1ddf91fa5f5c5e519958b127511c4b6788ad52d324', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e', ''),
	(150, 6, '2027-01-02 06:08:53.571647+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports settled", "status": "succeeded", "identifiers": {"charge_id": "ch_5"}}', 'b7b4bc2223dbc5e21be5854e98ece568', '642802d880d80db101a78653ae390c1c1ce5c0d6261358f7cc6f1c89aec6893f', '4596bf252e6a52a5b7e0ad9a8ecb3da2c2658beedd143cc19d0ec7fda9788659', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e', ''),
	(151, 7, '2027-01-02 06:08:53.571647+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', '8916a627ff17195b588680c99ff9966d', '49acab684b875052568881bdfd6a9d97540d298422e2500939d95193236ab4a8', '861b977ede746c5b43102d8e7d369ff980034a83dfa49164806a1716208b21a7', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', NULL, ''),
	(152, 8, '2027-01-02 06:08:53.571647+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', '1903b95942725949a28aba63a40c62b8', '6490e17e0e25a5d30bb40757310e2749b1686f3f5ab181b98b1b4dd35912ba5d', 'd88276148c6371c3c1eed1c9d6378164e38767d2adb67e753092802aa2323a86', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', NULL, ''),
	(153, 30, '2027-01-02 06:08:53.887918+00', 'guard.paused', 'person', 'mia', '{"note": "Rewind 1: The prompt was wrong.", "pause": 1, "subject": "the agent rogue"}', '1bfc78896f74902032e7237827445fae', '2ea35b3c6b17e7f7a44dd2e1845364bf848fb5619853b9a87a35bad11957ef74', 'ea6f547afb034093fa6789ae69bec25405f2019cfeaaf66f28f4b5c34ad7eb19', NULL, NULL, ''),
	(154, 31, '2027-01-02 06:08:53.906663+00', 'rewind.started', 'person', 'mia', '{"note": "The prompt was wrong.", "undo": {"count": 1, "totals": {"USD": 8400}}, "agent": "rogue", "since": "2000-01-01T00:00:00+00:00", "until": "2027-01-02T06:08:53.592350+00:00", "rewind": 1, "actions": [], "in_doubt": {"count": 0, "totals": {}}, "irreversible": {"count": 0, "totals": {}}, "needs_approval": {"count": 1, "totals": {"USD": 8400}}}', 'fd4931578ce23635a5dbe641bf2a1274', 'a146b1cf733c130c66c15632cd5f5be7705e45617a1fddce39396c480443e6dc', 'cf7f3a11bcace0f2c1ddf7e51e0ae6a9fcf8dd87a06ae23d0e6c011cbcc87938', NULL, NULL, ''),
	(155, 9, '2027-01-02 06:09:05.105873+00', 'run.rewound', 'person', 'mia', '{"rewind": 1}', 'a78d9f96dfff80b89c4f6c255dde3b33', '3fb9ddd02958d35264994f51063a10e71fd2580679913061b05dbcbb65d883fd', '7aee47d4145b7a3406ed7ae85531382ce6e5a948c3b2a916c938d57fbbf6fd29', '063efb44-eb8b-42de-9f89-8f1634442925', NULL, ''),
	(156, 10, '2027-01-02 06:09:05.105873+00', 'run.reopened', 'person', 'mia', '{"was": "completed"}', '00b52bed8bac221418ddf5649205a0f7', '9be449f1a5c9648ba5818a9b1f769ea1f8ae608216f438d8a3afd040b92694d0', '422ddc1563dd8b6aaf74cde504b8e0b8bb04654a1128f3a1af16aee2eafcacb6', '063efb44-eb8b-42de-9f89-8f1634442925', NULL, ''),
	(157, 11, '2027-01-02 06:09:05.105873+00', 'step.added', 'person', 'mia', '{"args": {"amount": 8400, "currency": "USD", "charge_id": "ch_4"}, "action": "refund_charge", "reason": "Rewind 1: The prompt was wrong.", "catalog_version": 3}', 'ac6de422bff5dcb14db8a16738075ae4', 'd9ad4116d7938b6d2b19ae06110f27f28a50fbf9fae94fdf3b5985f18253d674', '34c6482cd10013ec20935b9797531035dd11713377e08333aeeddc16d2fa87ba', '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae', ''),
	(158, 12, '2027-01-02 06:09:05.105873+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', '012911888cd31c102b5445ba684b919a', '3c7af80c7967f24ad29647a93664277788b36f7e50021e60c453e5d50dc49ab7', 'c3e91f556e35490bfcbb50ee4f193c9acf40bcc584a5f0ef776dce0d7506f941', '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae', ''),
	(159, 13, '2027-01-02 06:09:05.105873+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "ee8164dc-e755-59dd-9718-2694a8eae1ae"}', '6d60533ff26a0d6432fb0ab7187a9744', '902a2520fa9cd882bb76301a0f20005fdd1bba1501763b8324621a8a8d5916ed', '9a2abeb3c2994afb09d31f63b661e483244e1d7195ac8ffcfc6954765681af99', '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae', ''),
	(170, 1, '2027-01-02 06:20:16.757318+00', 'run.started', 'agent', 'shopper', '{"key": "unknown", "task": "", "input": {}, "title": "unknown", "requested_by": ""}', '80b297da5fbf2477311de4026ec267a0', 'dd96b84204a98dabd8afb31e8249f49654b4e80514b690706e51c2cd468ac2f9', 'f219b62ea710961a9f428d8eb52b809747bed6fb85f64f0fb31917c444d2225e', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', NULL, ''),
	(171, 2, '2027-01-02 06:20:16.757318+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "unknown"}, "action": "pay_out", "reason": "", "catalog_version": 3}', 'd8699d2afc2e11c07aad75b29ec1d4d4', '37b66dab933084f84749aa0577cb694e0ceda09fceb0dcc702372a5a32e41037', '22ce09653f39ce7e96c13dc8e459004f11c26384fff2b2cf11aa03a31fad800f', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(172, 3, '2027-01-02 06:20:16.757318+00', 'step.added', 'agent', 'shopper', '{"args": {"to": "ada@example.com", "body": "Thank you.", "subject": "Your receipt", "order_id": "unknown"}, "action": "send_email", "reason": "", "catalog_version": 3}', 'a597d11d4c715ebe8fbcda6402a61dfc', 'd6b1d340d0d3ced39bfda2a5f528aa65ff961602f966e106555a0618010aca65', 'fd1211f970df6c15224a2a0531f4e842d04815d2ff7906540a8fffb5ce0b9786', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '8335f230-9b3c-5e99-949b-68f953226373', ''),
	(173, 4, '2027-01-02 06:20:16.757318+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "unknown"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '4a7d8bf353d0b143d1899ca34bd5d534', 'd6dedd0a06c842f63d6205da76c486406db5b1408cd6d6c8ce931f4547befa0c', '3ebdf26af0779aca7a5a7493f6b956e170b692ef6600cd7381719b6924a54a84', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(174, 5, '2027-01-02 06:20:16.854214+00', 'approval.granted', 'person', 'olga', '{"args": {"amount": 8400, "currency": "USD", "order_id": "unknown"}, "note": "", "revision": 1, "approvers": ["olga"]}', '902c316e272eb3daef9eee3b5f9df3e2', '8e4d0b4cf02e90d24297360dde0cc2f9dd118b41a351e26b442a61483857f91c', 'ad2be63bfddcd608a636e8897c583d0669787700daa8da0429efe422ab86dba2', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(175, 6, '2027-01-02 06:20:16.854214+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '5ce5878332c769453cf583a0236f3f15', '361ad41270cf36ae5b7d5af6e068d548894e4eac170a2e0ec9bd40eac284091f', 'e01ecc014bdcd58d36536bd8a2dc4e6e9fabce3520f7f96e6dddf7d2e458596d', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(176, 7, '2027-01-02 06:20:16.87969+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "758f818f-dda9-524f-9120-5678021d1d11"}', 'd4fc394ca35707b9b8d1e099472e45a7', 'b40ef9c128910eeea513918f9268c704f93e9d443651083545cf4079b2b74c78', 'bf832ebfefb08bd28fc17566fe782427e34aa2ddbc75b65185d110e662e1dd92', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(188, 5, '2027-01-02 06:20:17.110905+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The ticket was created, but the customer could not be notified.", "number": 1, "verdict": "partial", "identifiers": {"ticket_id": "tk_1"}}', '953cece848762e3e308249cba7713896', '3aba0bf8613ec0453728b5d0aa5134ce4776453bc77decf43c97eb0878d27afd', 'eda4c92a4f83fb4b15f27fb7477a6640273fd6a7106fed87d7ad213ff64011da', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c', ''),
	(189, 6, '2027-01-02 06:20:17.110905+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The ticket was created, but the customer could not be notified.", "status": "partial", "identifiers": {"ticket_id": "tk_1"}}', '6c207764c9baee8908f7192e9ceb0f48', 'd62bf4ed1695c50d3bff4bbcb47516c0c2707b2bc4ba1f54c002699749edfd52', '2e38fec9aa98485b2e4f6064871eb3e44b11b1c73c8f4b30d8da1397748300d4', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c', ''),
	(190, 7, '2027-01-02 06:20:17.110905+00', 'escalation.opened', 'system', 'Oversight', '{"kind": "partial", "reason": "“Open ticket” happened only in part. The ticket was created, but the customer could not be notified.", "escalation": "d38a3836-5d6c-5910-b68d-695451b1b684"}', '7f57d71c37484ae7d05bcd6455b2a99f', 'e2f91e0674a22b48d3a337b2fde318a491097d1b80961432cb17bba340defe33', '12bdee436c8e89db18eeab48f76fb90306df1c98a36659d877c67c76f7ddd121', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c', ''),
	(191, 5, '2027-01-02 06:20:17.258246+00', 'approval.granted', 'person', 'olga', '{"args": {"amount": 8400, "currency": "USD", "order_id": "budget"}, "note": "", "revision": 1, "approvers": ["olga"]}', '5768ada087a2ae83814ae126f4874730', 'd93fe2a085a7680b5acf4da10e6bc1adda1a979dbc70dd731d4944ae56be1304', '225e8038281d18d27c0517b6a6b1c3fa53179d9a98ca54614648dd0ff3772a3d', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(192, 6, '2027-01-02 06:20:17.258246+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '3cec9b60e81ef3ab2c231862096f7559', '77587f04c2a7e158f3706bcd4e2ee5a7e2ec07aa8bc4eb01895fbfa66eefa7fd', '396e9eab7742f18460ded94d569f4243b8654cf8630caafcdfc594dac6c8d536', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(193, 7, '2027-01-02 06:20:17.291641+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "cfd1f0da-c43c-5eb2-a40a-d071608d5098"}', 'a2a6802becaf40e9505554a51aecfad9', 'd4fb81623ff498a1aabd2035f5de645ba483ee0e4a77e257645d6e4ee5cdde06', '41fcc2e47793220dfa4ff170725a00eb46a3ff0a04fcb909a36bfceb04c7f23e', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(215, 16, '2027-01-02 06:20:17.666869+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports settled", "number": 1, "verdict": "succeeded", "identifiers": {"charge_id": "ch_8"}}', '96f5ee1f13e0984cf9e63493628db0ec', 'fb6b3aba6924fe9b1b6da751d65601403195ed79bc459c0ed06cdabbf5f78828', '93773a5226b1af8dd0dc5d7f1abd47c55fa12a3fc1b0090d0cd28fab09c60219', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(216, 17, '2027-01-02 06:20:17.666869+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports settled", "status": "succeeded", "identifiers": {"charge_id": "ch_8"}}', 'e3d1c6086e1ef47c3ff0a8ce70a0ff12', '1b9b1fda509c8bff48108fa259870d0ba130cfe3332948a7e728d9363aafbfb3', 'e5a2df5a1ead2b61d3d19583e348ca472f4f2583d1f8e5b34789b99e24060379', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(217, 18, '2027-01-02 06:20:17.666869+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "fc10907a-2d1b-58a0-a1bb-ae962b885c6d"}', '7356b488dbf732a8d53f5c6d185d2fa2', 'cf945e1e7c848be115de85f99172dc021a4650a6a217aa5c1da4a36f1a908583', '21262f442cd95d1a580313714927689fdcfd1fb7af06b2cee26bbe17d73e9137', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(242, 36, '2027-01-02 06:20:19.940005+00', 'user.slack_linked', 'person', 'olga', '{"user": "olga", "member": "UOLGA", "workspace": "T1"}', '09711751ad20449719a5e8565e27603f', '3cd398957940354c736177284801b38be9813244e29a3452153bce03ed856c0d', '1eb3f767200ddd018a7c11a8be7ebff4de5aa5ffc5ddc52724149d5b26897b3e', NULL, NULL, ''),
	(243, 1, '2027-01-02 06:20:20.287928+00', 'run.started', 'person', 'fay', '{"key": "paused", "task": "", "input": {}, "title": "Refund order paused", "requested_by": "fay"}', 'a9909be90339c4cab17f498aa0530e9b', 'd394fd06d3709973b13e7fafc72010777d61a4397d70a9a8684bdb274b27a1a1', 'c5407d2c4cd11d5597544652a1586908253eee535a0d1e2ba9e4bcfcfbe69eca', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', NULL, 'finance'),
	(322, 5, '2027-01-02 06:20:41.714874+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '579d8af607712a1f9db6ce306e2944f0', 'a55b5c62f6ffff700990b5a50b7ed89864307bd28ef7b7dd72dc22253069b899', 'a89db3a92f19ebdea6c79d5ea1c783e2802e8d13c7fa73b3f6a5f40be2bb9ccb', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(169, 33, '2027-01-02 06:20:16.655035+00', 'reconciliation.ended', 'system', 'Oversight', '{"books": "charges", "closed": 0, "opened": 1, "problem": "", "settled": 0, "complete": true, "reconciliation": 1}', 'f16185d02aba7f9e09ffeed0d5cc7a26', '7e7904a99f5fbdd4e045bd2c468847768fe3bc73573309c1d577b6f1ee13cf91', 'd17caadb3d604905be67f862f8f8d1fd2bb3a823677fcb672630675cd1581b5a', NULL, NULL, ''),
	(177, 8, '2027-01-02 06:20:16.928661+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "No reply: Server disconnected without sending a response", "number": 1, "verdict": "in_doubt", "identifiers": {}}', '68c9bf2fdffde6d9324bf0666d323812', '5fd0935634c62c259a7a1b313c5675a1d9cf4009209a16633e1ddbd89fd23fcb', 'cd1df13af669ddcfd704ac8e43ddf4375a0244bdfe02bf860b3d11a3178b8255', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(178, 9, '2027-01-02 06:20:16.928661+00', 'step.unknown', 'system', 'Oversight', '{"detail": "No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell.", "identifiers": {}}', 'd2d517a22d1c475847b85aafbebf5324', '4e557dfb7d90e559741feb9e431e76c8ccdfdc4c07dbeb853f2f74600649265b', '0ec0b3ec7f06c18544a6a064c78e0733c9a214929e5dafd774bc19fa50abb98f', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(179, 10, '2027-01-02 06:20:16.928661+00', 'escalation.opened', 'system', 'Oversight', '{"kind": "unknown_outcome", "reason": "No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell.", "escalation": "10a19cc3-f64d-549f-bba1-d75a12432940"}', '241ceab570c7a8201ed463c6bbc20db5', '15f8c9f019e9b76df8b3593b6070e402117fdfcc2c490e38de7f470c7e8c79a7', '9f1126475e41e6d1f2111e0453185d892049d696073fa79fd220a7b49c2ca414', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11', ''),
	(180, 1, '2027-01-02 06:20:16.982838+00', 'run.started', 'agent', 'shopper', '{"key": "partial", "task": "", "input": {}, "title": "partial", "requested_by": ""}', 'ac160c9f6ea56d8a66143a526140ece3', 'bbc4d2e7a2676473c51b4d4ca2c5310c9df5cdd0ddd33f1638980c8b8000fd3f', '5b5f5e837719aa43146e2bc3216fb991db7b66a89b1fea396697f6853abfe3da', '45f67330-a1f2-4ca2-9c9b-206439c45e26', NULL, ''),
	(181, 2, '2027-01-02 06:20:16.982838+00', 'step.added', 'agent', 'shopper', '{"args": {"order_id": "partial"}, "action": "open_ticket", "reason": "", "catalog_version": 3}', 'da627770caaf48c4fdf52226beebf8c9', '57bfd5e7900d14b369388c1e00f01c0eee414271c0b6fd2e6a5be146ed9caf6c', '10bdd2c12b847d77dc571cda9a6dbe57738fe6fe1d5f67118249faed4221c999', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c', ''),
	(182, 3, '2027-01-02 06:20:16.982838+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', 'ce204ecfb2169f967544fe0b66b224be', '3390067524678ea1aedb4ab93fc68a5c8805c6e044d4f42e31b0e2c940a3ff14', '9710effc966ae57c3b601f9ed58ced6f674868f715c704e39b445cd0cad9833d', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c', ''),
	(183, 1, '2027-01-02 06:20:17.018472+00', 'run.started', 'agent', 'shopper', '{"key": "budget", "task": "", "input": {}, "title": "budget", "requested_by": ""}', '6d87961b6d0635847d8e4356a4751493', 'b71a24bf5ebfd88246adb37e48a0f9a51cf3b87b7b9392da8516688ec3ebcad6', 'c254bf9aa7e6e6d6cdf6d947599b83678cace62729a451930eb13fa8418f9641', 'aa583604-26a9-4822-aedc-f03d487262ca', NULL, ''),
	(184, 2, '2027-01-02 06:20:17.018472+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "budget"}, "action": "charge_card", "reason": "", "catalog_version": 3}', 'f7814cdbb2cf2c24a90912ac3405e10e', '0b18105907e9ad8c711b72998e21527f4ea01e3583d696f9fc1c1a5c9a2df7e6', '73bc18d534d757d0ad1ba6808e6e2ca15ff167769efcffcd82c94a07a1031913', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(185, 3, '2027-01-02 06:20:17.018472+00', 'step.added', 'agent', 'shopper', '{"args": {"order_id": "budget"}, "action": "ship", "reason": "", "catalog_version": 3}', '7631feba2b09117b3e2e24f1746ca66d', '46779206f8ea12f7e0fa50f426b11ad84c7b9b082cbe52ae7c1c33cd67b4ef42', '34c24df1f44304f8e54492564d94df9a932ab3b2f8585e08e31c20394d0d1e16', 'aa583604-26a9-4822-aedc-f03d487262ca', 'e1e0b889-7818-579e-83dd-26106cb79205', ''),
	(186, 4, '2027-01-02 06:20:17.018472+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "budget"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', 'c141519d81287783a4fa6c3169ef3720', '5e4900789ab38a11379b764c7919e9dad9b027cc6700aa0638f3624b0e86c822', '85353651cd59f2f5043b3519c5f45ef441beff283b04be33ff6ac3bee659e9d8', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(187, 4, '2027-01-02 06:20:17.053742+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "1e28acce-4990-5060-be41-bb76e0c9e20c"}', 'd3c6bac0cc8bdf9754fb569acc6844cb', 'd0a9fc5a7e706171f8bb3c4fc1baf62af98058f47e40a5015648db254632a73a', '0e7e0550a80cd1f7c5ce0a192ab43a7f025d90b34fc202b6e83dd636b269dc09', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c', ''),
	(194, 8, '2027-01-02 06:20:17.323442+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports settled", "number": 1, "verdict": "succeeded", "identifiers": {"charge_id": "ch_7"}}', '377699a839ceddc8f9662428f2f78922', 'afaa545a4b42745a8723cfaf50873b44fb4ff9586f10e3969baeaef746307885', 'ea84f39cdfabf69c937ae81932d04d2c37263db60c0bd773afce85774b2aaabe', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(195, 9, '2027-01-02 06:20:17.323442+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports settled", "status": "succeeded", "identifiers": {"charge_id": "ch_7"}}', '486d3566d741e1dc22e4756a4fdec8ab', '101f1570ccd52eba5e64cacf0397c317d4e632f4897ec98d1ed1725e42fd4801', '22e0ab7b07f855508e483bc8b734b2535b73275accc9f1952f4bf144b731222f', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', ''),
	(196, 10, '2027-01-02 06:20:17.323442+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": false}}', 'c32052e174de69196ddac5c7ce4fe79c', '9519997f0ea9cd71e1fb73594051671c528680603cfd20f22dcbd28b5041bc55', 'ea0db2df94f3260a077792e2ea57c500784549e06ba9cb01a87cdda3bb8b323d', 'aa583604-26a9-4822-aedc-f03d487262ca', NULL, ''),
	(197, 11, '2027-01-02 06:20:17.323442+00', 'escalation.opened', 'system', 'Oversight', '{"kind": "budget", "reason": "Step ship is beyond the budget of 1 step. Not met: All steps succeeded.", "escalation": "bd64115a-a183-5dc2-8df6-5183db5e52a8"}', '57ba4d187cb506d4329b4d32c42bec4b', '271a579038527330ecbb33b654efcf31630736f445dacea29ac1dd671f214799', 'a6ad00aafe0f80c9d8a01ab369f58853f38d38ffa448670333a332216a8a3a24', 'aa583604-26a9-4822-aedc-f03d487262ca', NULL, ''),
	(198, 1, '2027-01-02 06:20:17.3721+00', 'run.started', 'agent', 'shopper', '{"key": "question", "task": "steps_verified", "input": {}, "title": "question", "requested_by": ""}', '39f062ae2e6bceb76f2aa54d1fdab9bf', '0292d45b750fb642d282d2b97c54a0770e8072056639e0cedb0f47e27cc6ba68', '3eb368c445c8291c71a6f069960563c237777a16de662ec784611d8d89d5f607', 'a27b2747-69a4-4a75-bfa4-4a459010f377', NULL, ''),
	(199, 2, '2027-01-02 06:20:17.389247+00', 'escalation.opened', 'agent', 'shopper', '{"kind": "question", "reason": "Which carrier?", "escalation": "ccea6048-590d-5fce-a172-40c9053906f6"}', '2d3e5e7248352ca377b2ce7b28358a4e', '2bdc7579b3db3133000852c248586a98dbb18683e16736735377b0ab3fe64b0b', '3436a8ff285f206962231d5de3b339bb6a684035caa5d6c2d5bafa04a344ef50', 'a27b2747-69a4-4a75-bfa4-4a459010f377', NULL, ''),
	(200, 1, '2027-01-02 06:20:17.454471+00', 'run.started', 'agent', 'treasurer', '{"key": "batch", "task": "", "input": {}, "title": "batch", "requested_by": ""}', '59455b885c7ab0b9fc61ac5f32ef159f', 'bd9a3072c50bba317cea27ba5ba2c659fea2b0d2680155265fe3d7af8e86eb9f', '0b74df91d4dfc6ad12bf9b5e94410d267f4df00077834d96aa5df0bd0b240367', 'ef472109-fad1-406c-9c0a-4b55f8114631', NULL, 'finance'),
	(201, 2, '2027-01-02 06:20:17.454471+00', 'step.added', 'agent', 'treasurer', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_paid"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '3db1d1513b121c16b938e17f01828698', '87ed870f6895d44087bc3606c64bb5aea5c0d1b23c84bd5ad903208c0485bd92', 'a799e5b28de570dbaa822304fb62033df5030efe96d526975aedc8f8b558a78c', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(202, 3, '2027-01-02 06:20:17.454471+00', 'step.added', 'agent', 'treasurer', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_declined"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '55519241e9f106a94eec552d2c1deec6', '272c57cbefbb31616f9deccff5b6e8cab2e4d5d45486a948ba9476ed15dc8b00', '4b2130cf7adfb1406dfc9780734fe6666f9f70c6268f59c1e1b0022507b8ef2a', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(203, 4, '2027-01-02 06:20:17.454471+00', 'step.added', 'agent', 'treasurer', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_waiting"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '28b356033c9551e2140b372ea76f7b17', '9f555672a272b07f62846d940a95ded918b9639fe4e6df5c0137d6f38c60af81', 'ee0052444be1fce11a1e7edf6b3306c329dd0ce218fcae30f2fef56e323bd1f5', 'ef472109-fad1-406c-9c0a-4b55f8114631', '912ec0a1-f699-510c-a8ca-de5b33c84b53', 'finance'),
	(204, 5, '2027-01-02 06:20:17.454471+00', 'step.added', 'agent', 'treasurer', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_left_out"}, "action": "charge_card", "reason": "", "catalog_version": 3}', 'b9cfe14345755d196b640108afb035f4', 'e08f035ebb24a3c255c14155b7449d5fc9c8b7fa4b0a845ede9163495a9c5690', '2ce2af9190e41ba78022645dbd8f41d8e214c49a7cbe1130ebc0267d4ee118e8', 'ef472109-fad1-406c-9c0a-4b55f8114631', '0efed98e-5be1-55da-9f86-4693190e4fd0', 'finance'),
	(205, 6, '2027-01-02 06:20:17.454471+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_paid"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', 'ec0c748ac2031b9ea8312a516a263e0d', '38f13cf29e8cb0e9df264edf43f55da3a80369ef7b3c6bb6b8486e6460f304db', '3527d6f4fe98cf29d495ca20c010295a585823daa3cfe60e3b751e797773d0b8', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(206, 7, '2027-01-02 06:20:17.454471+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_declined"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', 'a8283fa0c77fdcc0a9d663787013e34e', '3811c1ffcba300169828537e73a86feef7b202b418dabec9176ae56020bc2c31', 'a65b1ba65adf495fe7d507c6e516fd7b1936995d2567527985a4a18bc6a335af', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(207, 8, '2027-01-02 06:20:17.454471+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_waiting"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '1b0b08578ae4346a6e821d1a80342723', 'e6b5cb3c6985eaeb2b6befa06f3ab3eca227d2849db266a266338bc611bfb33f', '79036474d2cdda46fcf3b4fa339d042485582961006566bbf04f9b71542d2462', 'ef472109-fad1-406c-9c0a-4b55f8114631', '912ec0a1-f699-510c-a8ca-de5b33c84b53', 'finance'),
	(208, 9, '2027-01-02 06:20:17.454471+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_left_out"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '61a03e95d5bb5dffa2a05da8d0cb7a56', 'c14a078143e65a3c9143e423dadead0390ad3843de0026d961679689a3b838db', 'efec4bfb8d06a985c107818981b5f70ef74efb0143f831a0c0bfc12ec641c436', 'ef472109-fad1-406c-9c0a-4b55f8114631', '0efed98e-5be1-55da-9f86-4693190e4fd0', 'finance'),
	(209, 10, '2027-01-02 06:20:17.564716+00', 'approval.granted', 'person', 'fay', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_paid"}, "note": "", "revision": 1, "approvers": ["fay"]}', '6f5276b1e06d0db368b9a2945d717ba3', 'a4f21e63a95e7e22b091f1307d775b3fca94e450b076a55ed203d05aed703f4e', '1cca0c18d95b73ed4c1451c7e22efb575e7acc440547854e21118bf2a9a65d34', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(210, 11, '2027-01-02 06:20:17.564716+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', 'eb43df86c8367cf24a02918d025da7be', '3b3375971cd484e791b32761234d6d7a52c530052ef8d96ea9019c21034dbad5', 'f03e8cb8eca71491018bf99537ef69956b2c9c9231a3d2ccc06fa2c26e06276d', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(211, 12, '2027-01-02 06:20:17.564716+00', 'approval.granted', 'person', 'fay', '{"args": {"amount": 1000, "currency": "USD", "order_id": "batch_declined"}, "note": "", "revision": 1, "approvers": ["fay"]}', 'fe5af6a68901baac834f2d04cfbab9d5', 'eb90596ee4ad5c4233e3b5ebf94d70835cd1c1c906a56b67495638b6b8478073', 'bc967c507cefad784e54ea477c61ff9c28d2facf006def08f9a65c7d2adc15f4', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(212, 13, '2027-01-02 06:20:17.564716+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '4a06a43efa95854974f23106d85da691', '0a024899b2505e9c57bde673eba0a5ac6c64d57cf9ef6c7c97fb5bfbd53c5ba2', 'e9d640b38876d0677630354119ddc200a31ee64ac2ad267dcd79a367dba11e67', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(213, 14, '2027-01-02 06:20:17.564716+00', 'batch.decided', 'person', 'fay', '{"note": "", "steps": 2, "decision": "approve", "left_out": 2, "revision": 1}', 'd176ce552a7ec32f2c97e4346811612a', 'ecc7c015b188ee960fc81f69063abff4afcc5c4f1d4b90784d8a4e208885671f', 'd3372e05736dd04dd50015ca153e75eb5273445096572477ec07cf1c2adbfd6f', 'ef472109-fad1-406c-9c0a-4b55f8114631', NULL, 'finance'),
	(214, 15, '2027-01-02 06:20:17.617665+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "1c46a290-40d8-50ad-821f-3f013dcc7923"}', 'f9db2b81acc429b9f18dd56ad884f4e0', '90f9abff94f3c5f0b784319ad376fd5e2a6810da5645befa4bb08708a53df063', 'bb6823b3df07843d2c2a55b95c0a4530bd7fb8c9dc6fb8e7c0570445373e0bc1', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'finance'),
	(218, 19, '2027-01-02 06:20:17.710809+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports declined", "number": 1, "verdict": "failed", "identifiers": {"charge_id": "ch_9"}}', '662036675a052935a14f5f62f4165fd9', '38e9861bc2513857fe2bd4ee4cd361cf0566ba2e522f2494dedb28a588ae7853', 'f29626765fde3a57d66a10a2c8f92d64f7b915ce38b55b62ca7999f51e315784', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(219, 20, '2027-01-02 06:20:17.710809+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports declined", "status": "failed", "identifiers": {"charge_id": "ch_9"}}', 'a8faf0d71a1d020efd435e0f83b0bc3f', '4cca4d7d495347e1da82282f6d16aff22cf98fed5abb4ca01811eca99379fc31', '4a3600608383b28ad788100c78dddefc0df3acece98f861562f490b61b70bdac', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'finance'),
	(220, 21, '2027-01-02 06:20:17.710809+00', 'escalation.opened', 'system', 'Oversight', '{"kind": "open_items", "reason": "Items of this batch need a person. The first: “Charge order batch_declined” failed.", "escalation": "b4e7143e-8769-52c8-8062-c51663c29aca"}', '667e2d7e5730464c697d9c9c6507f4f8', 'a045e8f7884a06fb53c1cb80fcb3fca202ba57499d46ec5d45f5e592fb157078', '8c6d384ef8b4faf1b611d27cb84b86290d82497fe8bec6d7bc19425ee079a043', 'ef472109-fad1-406c-9c0a-4b55f8114631', NULL, 'finance'),
	(221, 1, '2027-01-02 06:20:18.021361+00', 'run.started', 'agent', 'shopper', '{"key": "staged", "task": "", "input": {}, "title": "staged", "requested_by": ""}', '2fa0df7ab954a0c9465f77b9f2996420', 'dea2efb02884655634c29e8e7da0813be153496c0241c3b5f9a1ea748dfe19d2', '2f4296b503d70d60801254d5e46d4fef8be44cc5a8ead7e4bc57169b8fcc536f', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', NULL, ''),
	(222, 2, '2027-01-02 06:20:18.021361+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "staged"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '44f3a47d3f23fd3b5fad360a3cfcbfb1', '65a3ffa5c02c8d86f254eba86cc130bc4d4227ab9ea6a46abff9cd09e7bfbf77', 'bf3c80da7d9574871452dd4fa0bdf753cd44d494777e4ac3d2c52f0d74c1f689', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', ''),
	(223, 3, '2027-01-02 06:20:18.021361+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "staged"}, "rules": ["large"], "reasons": ["The rule large asks for approval.", "In stage 2, the rule large asks finance."], "revision": 1}', '76db5720107aff4a98d8f89aaa4411f0', 'fa7efc930a00d966be761b52b32abf10bb4c0082c2c2e5bb139d56f7e204dd7f', 'd43b8dd7d241b38d0eb11a24f58e02a2a4845051c10cfce6d1039451e4c92618', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', ''),
	(224, 4, '2027-01-02 06:20:18.14144+00', 'approval.voted', 'person', 'lee', '{"args": {"amount": 8400, "currency": "USD", "order_id": "staged"}, "note": "", "revision": 1, "approvers": ["lee"]}', 'd32727223804efda700f36fc4c5ef35e', 'e94506657f124ed9b0b9acfc2d79d663a08eecf3cb9e637a8f08063169607546', '2f9430ca3294d368bfd25cc26ed24df1484a09a5484b7342ead45aa826140314', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', ''),
	(225, 5, '2027-01-02 06:20:18.14144+00', 'approval.next_stage', 'system', 'Oversight', '{"rule": "large", "group": "finance", "stage": 2, "revision": 1}', '7e6c1647627e521979d01c44703d850f', '8aeaabf7dd16e31e79057fe3f22f31d0277c84208298c9f184ec4a886daf249e', '927f5ab89aa6b50fa74dcc0d0da212bfbe60c3d1ecb1ddb3378ab78607930bee', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865', ''),
	(226, 34, '2027-01-02 06:20:18.197593+00', 'user.away', 'system', 'command line', '{"user": "fay", "last_day": "2027-01-08", "stand_in": "nina", "first_day": "2027-01-02", "time_zone": "UTC"}', '13a9a050a653fa2be416aa99c95ba2d7', 'd5eaeb7587a9258293425ac627adc434a58c3f83b0867b7cf5a94128744fe0b1', 'fe797ee27772b18d62a91b894ae5008a6d2f33328c20b82078e35b1fe7b66d3d', NULL, NULL, ''),
	(227, 1, '2027-01-02 06:20:18.211908+00', 'run.started', 'agent', 'shopper', '{"key": "sensitive", "task": "", "input": {}, "title": "From first-secret to second-secret", "requested_by": ""}', 'b2d47543bc7acdb7c86f3ea3bf595093', '29235d0c7848e1c48c29b16607af247198a47eafd3b3f2c03ca6dba4fd8add65', '300d7da023db8bb7db417e959262e76beaa6038f187881183c5672df1b99cb22', 'c3ea8a1a-220a-4557-8629-4341d5654522', NULL, ''),
	(228, 2, '2027-01-02 06:20:18.211908+00', 'step.added', 'agent', 'shopper', '{"args": {"note": "first-secret", "amount": 8400, "currency": "USD", "order_id": "sensitive"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '4ef72b671f650de2bc6b3bced9f97702', '07884ef377095dc8ba1848917aa072ed93e6b345989e290bc31a3c918f7cdd60', '295a234d9db793f66618b34161fe2d34c4ebefb605f1351d7b301b21a560a552', 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', ''),
	(229, 3, '2027-01-02 06:20:18.211908+00', 'approval.requested', 'system', 'Oversight', '{"args": {"note": "first-secret", "amount": 8400, "currency": "USD", "order_id": "sensitive"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '5e6850c96329f360b85b02c0cf1e13c3', 'be5f32a7e4ee25ef9b2f2527fa8ef39e433b4e66d7684cea3a903c11b2b17f43', '911f6cb84a744c8a47d4f258e02224fe9441da1ada2d6bb47259e304530d0c3e', 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', ''),
	(230, 4, '2027-01-02 06:20:18.258188+00', 'approval.edited', 'person', 'olga', '{"args": {"note": "second-secret", "amount": 8400, "currency": "USD", "order_id": "sensitive"}, "note": "", "before": {"note": "first-secret", "amount": 8400, "currency": "USD", "order_id": "sensitive"}}', '67cc6bb3ec75d462b2ad28ad6e754b9a', '2695db7c88eab4b4b0faf86d81ad8b67b09c0309e790fce7cb1b9f1ef592be58', 'b67d9a2d50e01255c2ea7847e8d055e7db969adf3b5a25d3c7c20eba1a8af83b', 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', ''),
	(231, 5, '2027-01-02 06:20:18.258188+00', 'approval.requested', 'system', 'Oversight', '{"args": {"note": "second-secret", "amount": 8400, "currency": "USD", "order_id": "sensitive"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 2}', '68d5f96207b39dd893d3a26735e1846a', '5bc6b546ac4b75ee156ba6bdb65f261b744be7ddc0ab1b77bf370b79544f749c', 'd1d91c3d67a7aa419eb8ad9366d1c0dbc63509beb9e815c31b3dd43c0f38321e', 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', ''),
	(232, 1, '2027-01-02 06:20:18.317473+00', 'run.started', 'agent', 'shopper', '{"key": "evidence", "task": "steps_verified", "input": {}, "title": "evidence", "requested_by": ""}', 'a4f6d46b69aece4a3c851a9225e565c3', 'a9b4b18d61048d5352580eba9ec48e72e24783d39f41c7343367f5fe9a977dcb', 'cd97134ca1bf07f14d3d0ec2d13914ecf14776f93f3fd112a85b2859742604df', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', NULL, ''),
	(233, 2, '2027-01-02 06:20:18.353387+00', 'file.stored', 'agent', 'shopper', '{"id": "file_3d32d3faf6d8d4527ba21e2a8dec8b04", "name": "invoice.pdf", "size": 256, "sha256": "40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880", "media_type": "application/pdf"}', '113773c92cce7fbcd0cbd5fd8700165f', 'fa43209fd659bb0cb6f2e2a757f6d0edf2abacd958c7e3490fa518f90d89080e', '6b1c03012bf1083e470d88006957dfdf6482ba3e68af08c0de396af476a621d5', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', NULL, ''),
	(234, 3, '2027-01-02 06:20:18.390574+00', 'step.added', 'agent', 'shopper', '{"args": {"to": "ada@example.com", "body": "Thank you.", "files": ["file_3d32d3faf6d8d4527ba21e2a8dec8b04"], "subject": "Your receipt", "order_id": "evidence"}, "action": "send_email", "reason": "", "evidence": [{"file": "file_3d32d3faf6d8d4527ba21e2a8dec8b04", "title": "Invoice"}, {"text": "Send it.", "title": "Ticket"}], "catalog_version": 3}', '8ac3fe8c9c5803bad8700190dc2d0b73', 'fb45ae564c51467a5d715d8d6a0188e29690be0de35e4dd4c306cfce87d7cf70', '9a3d118a3d8e6d09aa1fbaac45de86a93ec12afdec5b6080d091c211231af550', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66', ''),
	(235, 4, '2027-01-02 06:20:18.390574+00', 'approval.requested', 'system', 'Oversight', '{"args": {"to": "ada@example.com", "body": "Thank you.", "files": ["file_3d32d3faf6d8d4527ba21e2a8dec8b04"], "subject": "Your receipt", "order_id": "evidence"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', 'b4ed3894f25a36b268dc0da8f4c6d222', 'b25df00e4ce25e381342f47bd9f7d8e75510dc15ae8a55ca0cd2cbc8d5febdd8', '7b71133d18ea4c9e3b0403b96b18527c90076f600f964f2c627d5a0cefb4fae8', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66', ''),
	(236, 1, '2027-01-02 06:20:18.441137+00', 'run.started', 'agent', 'shopper', '{"key": "form", "task": "steps_verified", "input": {}, "title": "form", "requested_by": ""}', '85fc18ed88f6f745c59ebbf191249855', '35eca42e116df049164c40702bbb682b1e5058f8c99b16e9655d2e14e4e68285', '770008f2bd51df152188d04e8579436ee40f57fd1e983bb856d0d9838b6a6f49', '1bd59c31-8c11-4808-b9cd-ae0defc5f990', NULL, ''),
	(237, 2, '2027-01-02 06:20:18.46463+00', 'escalation.opened', 'agent', 'shopper', '{"kind": "question", "group": "leads", "reason": "How many boxes?", "schema": {"type": "object", "required": ["boxes"], "properties": {"boxes": {"type": "integer"}}}, "escalation": "d0746f6f-37f9-5751-9720-74f823c622ac"}', '5b1c44a4c892826aeab92cb4460fa3ef', 'f69a02c0a497ebae0780612b201124d36c67198b05882d31a8a89e88433f1637', 'b26327b055326322ba3e7857c48a9618c208830bded2630dd210be1c6cb263cf', '1bd59c31-8c11-4808-b9cd-ae0defc5f990', NULL, ''),
	(238, 35, '2027-01-02 06:20:18.577861+00', 'user.link_issued', 'system', 'command line', '{"user": "vic", "lasts": "7 days"}', '21d1210ebe4b3f85fe010c6c48fdcadb', '66fd84d575dc3465020589ed553ada8e4b04c7e69e24b2c5b90ccc76fbfba4ad', '8e98364330e008a5e56b475f02c0c8c491b5f19f9d27929804677d52d87cbe3f', NULL, NULL, ''),
	(239, 1, '2027-01-02 06:20:18.604501+00', 'run.started', 'agent', 'helper', '{"key": "slack", "task": "", "input": {}, "title": "slack", "requested_by": ""}', 'daf0fa490be9fd8291952111415c8690', '25b57eb7a953454eee0ce881ac82b31ad69a003ef3677f5bb8a88ea429d7f26b', '486b835008648cd17d553e9f254717da3ecb7e7eac01c9b604d519ae18b2f37b', '0216a017-67ca-4f77-8040-472100077388', NULL, ''),
	(240, 2, '2027-01-02 06:20:18.604501+00', 'step.added', 'agent', 'helper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "slack"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '826cb720ae5ead16baf48d7f1f57b85b', 'eb49caf403dfbfb88a0636ae4f5fd37a17051a18510a4f0181ee4d737c468631', '44932be67e3ec69fa5dacd2d94cdc47e035be2282df12c06cf8ebb73af1895da', '0216a017-67ca-4f77-8040-472100077388', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde', ''),
	(241, 3, '2027-01-02 06:20:18.604501+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "slack"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', 'b75cf471f194a5e3dbd637b14bb1e6bc', 'eadb4b133fd522c359b26947d06bde38107fc4bd6d9be453e42346a01ce0a526', 'bbe59e6009209aeea789a1cd2578a682b55fb3a63786bdffdb8ce4afcf538438', '0216a017-67ca-4f77-8040-472100077388', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde', ''),
	(252, 5, '2027-01-02 06:20:20.574305+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "Could not connect: Connection refused", "number": 1, "verdict": "retry", "identifiers": {}}', '1a4b28b7b008b06fe18a16e026fb8379', 'fca177a27dc32e597b8cb820c5a391945f760b037612b90263a52ee63ac8fd80', '4685af54129da07524263838bc9f86d5087f4f09239fc3bafa282b805e4ed8c9', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(253, 38, '2027-01-02 06:20:20.617909+00', 'guard.connection_held', 'system', 'Oversight', '{"note": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "pause": 3, "subject": "the connection depot"}', '8a7ad373781da70fa0e73a5b1d0fe697', 'fc2fe9dcef863fe2e598b8017feec4236178f55c0358e78ceb1dff3840029f2d', '4abc3675977d29b4d3c1ff67af7cafaf797452761b4e9894c9fc8095403e8c2e', NULL, NULL, ''),
	(254, 6, '2027-01-02 06:20:20.668307+00', 'step.blocked', 'system', 'Oversight', '{"detail": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "blocker": "connection"}', '41f52879fd80f69549265a6df353665b', 'bf4de507b77f13732b629b024fb5175e03fc8221e121986ceee0054971d06cc9', 'f3bc235e3a494701d1dab4f03e5867ef2761c885e2f3776a0bc8c0b68d34811a', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(255, 7, '2027-01-02 06:20:22.633289+00', 'attempt.started', 'system', 'Oversight', '{"number": 2, "idempotency_key": "6755215d-cad9-5d31-ab8a-90ddf5ea5293"}', '6e11baea66745f1caf5ff0bfc0a08eca', '61071a9f5eeeef421fd4d0d674ef1aac1446703c8ccfe62b81bd9a3cdffcfe68', 'a21b7d1d8cd05d0fd614a49b46a59711755fc245fa9b496da866f6168e8d1329', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(259, 11, '2027-01-02 06:20:24.913933+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "Could not connect: Connection refused", "number": 3, "verdict": "retry", "identifiers": {}}', '1539c4900f249bb21dbcb4a9e344b139', '1c0dd308276a1ebdcef94db8e6cb0037b3cd815407ac91b0814bf1172bcbc01e', 'b12495b4a2779f97a562afe345cd58e397915a282f47c65cbae8d694e9bd8756', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(260, 12, '2027-01-02 06:20:24.966926+00', 'step.blocked', 'system', 'Oversight', '{"detail": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "blocker": "connection"}', '948bae3d6620d2f913ccf4bd2808dfcc', '86bd9aae3180e5e27e7506c7df72017e9ff70664ae4f12e947dc191429bbc794', '50efaf7db5b541b15381e58b1bbff288c071a1f9eeb32f09c49d0026b5ecdd90', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(261, 13, '2027-01-02 06:20:27.281732+00', 'attempt.started', 'system', 'Oversight', '{"number": 4, "idempotency_key": "6755215d-cad9-5d31-ab8a-90ddf5ea5293"}', 'e84da0b4dbf114e10ff8c5fd8730fd8e', '6168124c5bbca9df796e3c6582d4ad9e2b8e756451c3dab46b74ccc9c2350b0c', '1f02fa31c3d1097194c3bc31467df20bc17dc9b9fd4474384dc22cd4a932ac7d', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(265, 17, '2027-01-02 06:20:29.944051+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "Could not connect: Connection refused", "number": 5, "verdict": "retry", "identifiers": {}}', '290e78e96bfa6796e832df438923ca18', '0e70c13315cb01eb2e867db9643a8c8dae2231bf0ae2f01d758349f97fea862e', 'c59e884c0dce1142be7def9eddada92de1c5b63734bfc07ec30c151e674012df', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(266, 18, '2027-01-02 06:20:29.98569+00', 'step.blocked', 'system', 'Oversight', '{"detail": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "blocker": "connection"}', '3c85ebbfe103dca9f5aace8eb88fe460', '39aec0b65aa09a1f0297de1c15f543102d9e1eb8de785ed76cda9bd59704e4a3', '5aec58a11d45e15d8cee36cb0d22f4afa58e59cbd30ba8571c1c7a74464ebe6b', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(267, 19, '2027-01-02 06:20:32.73918+00', 'attempt.started', 'system', 'Oversight', '{"number": 6, "idempotency_key": "6755215d-cad9-5d31-ab8a-90ddf5ea5293"}', 'c71b57dfa1ec12e68b2ed95b6f272697', '19f8654bcf76823577dcf376c4cbd31f082f3b3084823a41576fd38ea2d60648', '64f0a35ab10ed0936bc728293c570941aec1ae926c7ed5c43340ac132741a31e', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(271, 23, '2027-01-02 06:20:35.788179+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "Could not connect: Connection refused", "number": 7, "verdict": "retry", "identifiers": {}}', 'ac87a14e31bb97b7e56492f672f77739', '374a628cb936d87b4043c9a6be475bda1e3f5dd267e975aa3256d5a9c1f8bd3f', 'a2c77221e271ff4bfbe3871bf674a38c607f6a494f7a110b387261ce6041fa2a', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(272, 24, '2027-01-02 06:20:35.82628+00', 'step.blocked', 'system', 'Oversight', '{"detail": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "blocker": "connection"}', '49e96abc5aab83797f88c8125ff898c6', '4adf4468133246bc082326e81aeaacc7c7dd5cf250ee9a18e8ffe061a6c7821b', '002817daac31a2e107213003ae71d41bc988b73995853c1fad62277864551f66', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(273, 25, '2027-01-02 06:20:38.973655+00', 'attempt.started', 'system', 'Oversight', '{"number": 8, "idempotency_key": "6755215d-cad9-5d31-ab8a-90ddf5ea5293"}', '9b7f90f78aaf99c028b8e97209dd1461', '6795ad9732577a4cf58c9f5fcbe334bcfd424768ec7de9cd9ebdf65f18a37e7e', '63618a87748f8a38877fcddf263d5ba4d9b82e1fdbf9342bf4d2789e7004b016', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(301, 7, '2027-01-02 06:20:41.351776+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports pending", "number": 1, "verdict": "accepted", "identifiers": {"charge_id": "ch_10"}}', '4e4ef2f467f91be35c95c4ca7ddd5aa2', '0f29316721512e7b10de5e924884ce28faaf2d5b78245f02437276e0a3fc9fab', '2331395062509f06d34917f1812b443edd4e11599539fa5b7a53aaf5d1632f42', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(302, 8, '2027-01-02 06:20:41.351776+00', 'step.accepted', 'system', 'Oversight', '{"identifiers": {"charge_id": "ch_10"}}', '74d2b3de615129de6522cd3c406b477a', '84054f4bf168fec2c3415a8227b15f0ff66ce8f71ce07869dc2c8486f540ddfa', 'c454c4ce3ba0ae31946f43eee0c4872c1c482d6176a401e4bfab8e7e0a0bed9f', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(310, 7, '2027-01-02 06:20:41.552378+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "The provider reports settled", "number": 1, "verdict": "succeeded", "identifiers": {"charge_id": "ch_11"}}', '7fcbf42fe573d5440d68135e46514154', 'f66ee23c3512952a2c79d52e49c55b0bb460bcb9e0e9b1693bdd0e51b2d93c4a', '37f113d40e4256bfcdfda755bb3faf3fd7a88cf5336872ab4064856b4ea3f7ee', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(244, 2, '2027-01-02 06:20:20.287928+00', 'step.added', 'person', 'fay', '{"args": {"amount": 2000, "currency": "USD", "order_id": "paused"}, "action": "refund_order", "reason": "A chipped glass.", "catalog_version": 3}', 'd39c71c54f222b7d19cb85cf2f6c7e1d', 'd83cc2c278f0bf9e9902a7f63dfad8256e0cf6f1d3679f9efd773ca83ccc9918', '8550cf16e0ba65dd43d016c8009ffb2340d93a0c884fdb44af9a6bb9c77ca5c7', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23', 'finance'),
	(245, 3, '2027-01-02 06:20:20.287928+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', '09ccc5cf32c4d2a69341b15a6a0ca8b9', 'ce9c547ea3359e37724764775768e10d47ccb619eb844141322fc210b259cb4b', '06364be842e695a885e7cb9628a00f2fd65a8691cd8a0784781a8a60d2b20e2d', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23', 'finance'),
	(246, 37, '2027-01-02 06:20:20.403254+00', 'guard.paused', 'person', 'fay', '{"note": "Until it is checked.", "pause": 2, "subject": "the agent person:fay in the team finance"}', '88f0428b1a5a39addd3e6facbe8287bf', '2436e75cfbf21481b67ff88ab891fb409da0ee90e7f5d9191f7d99ed78830282', '651d29529a4f5ad47cbc6f138be83af117be0a6ad068c9533ac83cab82d26c9f', NULL, NULL, 'finance'),
	(247, 1, '2027-01-02 06:20:20.427529+00', 'run.started', 'agent', 'clerk', '{"key": "outage", "task": "", "input": {}, "title": "outage", "requested_by": ""}', 'a4fbe8eb6a0fcbc0dbe6aab61b1eee55', '0df76fff8dacd404e4415c1a27f1a61c63d317aa2e9e474a7849cdf68b7fb08e', '161aa0db2d6f369aab650c3f579414c4bccb0b4114f315f79ceb3dfa27536306', '1f1fd2be-2001-444c-8907-d86a56299309', NULL, ''),
	(248, 2, '2027-01-02 06:20:20.427529+00', 'step.added', 'agent', 'clerk', '{"args": {"order_id": "outage"}, "action": "ship_from_depot", "reason": "", "catalog_version": 3}', 'd2585280c89d593498d451d98966febb', 'ff0835a9b6b47b115afde929612010d23ca8739ed6b439d63bbea18933f4f4f7', '25f7c686d2550f5e4578e92c41f46d517440e64dce8bded1d3b19ee3b146bcb8', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(249, 3, '2027-01-02 06:20:20.427529+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', 'e23fa737356cb62260d1f44d32aef033', 'cac3df8ce4b304a789b94477c95ad5a32fcf853cbdcdaa1d3f539d33235b966f', 'c5dbf0aa238c70e7b9be1efc69bb7808608af6299b0fee7f180daa09239f1083', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(250, 4, '2027-01-02 06:20:20.507458+00', 'step.blocked', 'system', 'Oversight', '{"detail": "fay has paused the agent person:fay in the team finance. Until it is checked.", "blocker": "pause"}', 'a895a93dc644dcff77b49c159bbb17ff', '694f6b08547bf6aca568644c8b5f8c61f94158cb9ba4b3dbffaedd42f11945c8', '288e8ecf578f2421c0ec9d58592348f133e545282e70643dceddb522d577663f', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23', 'finance'),
	(251, 4, '2027-01-02 06:20:20.546613+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "6755215d-cad9-5d31-ab8a-90ddf5ea5293"}', '2dde6c913ce9fd7e1da6185251cb2d0b', '826a2416efbbe81f4245e70277d3dddfab37e5a57eec1ba75d7c12a75b92439e', '6a42dfb2a6da15427cf956569dc2d54f38a83d936bb1d4a312f3c87e8178c361', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(256, 8, '2027-01-02 06:20:22.693464+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "Could not connect: Connection refused", "number": 2, "verdict": "retry", "identifiers": {}}', '7b4c4e34cab334d135d9e0d2ec6585be', '787a9174c0e53db30f58bce5c2665dccecbf3bb65fb742b9d7d06f0ebafe3035', 'f9e604985ab788ff32062c1fe58f73ad89b62bbe344d6806b363a27ecf456b84', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(257, 9, '2027-01-02 06:20:22.745711+00', 'step.blocked', 'system', 'Oversight', '{"detail": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "blocker": "connection"}', '6cee23180cd28e2226537f0b9d8894f4', '41991567490f01323d05c2abd055beb61addbde86c7c89e5d59f1226d58c4764', '3fb73fab9664ced34ccf96b5d37934a9300585675e40518eb557f4816243f7d2', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(258, 10, '2027-01-02 06:20:24.865447+00', 'attempt.started', 'system', 'Oversight', '{"number": 3, "idempotency_key": "6755215d-cad9-5d31-ab8a-90ddf5ea5293"}', 'a312b4cf3f07e02585535202963e0d63', 'adc4bef41658c0d90a3e2e8db9fb8bda19999f21bda6f92ea3509b6f7a2a8b6a', '0484fe0aa846046dbb9367b393a2e17dc97dd9aafad13f75020c8cf5cf32a3a7', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(262, 14, '2027-01-02 06:20:27.319078+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "Could not connect: Connection refused", "number": 4, "verdict": "retry", "identifiers": {}}', 'f091eb3e4295ae2630350ac8acbbd6e5', 'cd3823784d8d90cc0d2be7888e894d4203d5a3ce9f92f87f579371f667f5ce71', '5cae6ebde0397f3d3c690fe822ef859e56fdcd7a237211ecaf9626176d73b418', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(263, 15, '2027-01-02 06:20:27.35471+00', 'step.blocked', 'system', 'Oversight', '{"detail": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "blocker": "connection"}', 'c1db3db6ae926311b8ce88d13dcc9f09', '3f2e655a6bc15eb062fd90e74028e4c7b747f5172ab83ea36cfc296ae6614125', 'ebc08d03975ba7db576e6a834d54a314af3fa9589114ab8f6ba51225d44e2077', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(264, 16, '2027-01-02 06:20:29.903453+00', 'attempt.started', 'system', 'Oversight', '{"number": 5, "idempotency_key": "6755215d-cad9-5d31-ab8a-90ddf5ea5293"}', 'b2e84c1d92b9d73e418ad899ebe4454b', 'e1224683c38d4fff3c5b7c0e8d546c70f93f7eed0afb519c6c67a03da47be3f8', 'f1d7a1e7f67f5e6eb213bd86d953f885203c0698e18e642bca1a3ce64bbcf615', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(268, 20, '2027-01-02 06:20:32.805749+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "Could not connect: Connection refused", "number": 6, "verdict": "retry", "identifiers": {}}', 'b2647e1f75b00f2e39e27cb5046227e2', 'cd8354b1645fa43d86e00e2d96c29b4fe679d2944b21f13e062c5d6cea760803', '9ff1648d8dce7d5d05520ba186056be34dd6ff15dc93eafc995ef51da4507bdc', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(269, 21, '2027-01-02 06:20:32.861446+00', 'step.blocked', 'system', 'Oversight', '{"detail": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "blocker": "connection"}', '2367c94a706b90b1d4d8e3b5ca67d88e', '74e90c1ad978458a55622a34608570e7de2752b613d32a9a9cd15c28f5f989a3', 'affaa181007d19c7640a17e11ebdfdcdd15da562ac67c2c73f4e229abedfc8a0', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(270, 22, '2027-01-02 06:20:35.756536+00', 'attempt.started', 'system', 'Oversight', '{"number": 7, "idempotency_key": "6755215d-cad9-5d31-ab8a-90ddf5ea5293"}', 'b48f47e7e02d063b68d180e16c31789c', 'd6f12bf9159bc6d772f9d5bdc95135833f3546d9159650d999a8b43e6001aa70', '016e3280a868509464c0cd58fdffb71b730364d25f0494d020146046ba2e2bff', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(274, 26, '2027-01-02 06:20:38.998503+00', 'attempt.ended', 'system', 'Oversight', '{"late": false, "detail": "Could not connect: Connection refused", "number": 8, "verdict": "retry", "identifiers": {}}', 'ca55a841e992a2214eb5b9467744fe8e', '2d96a7bd874afb36ee1303ab5e58f085edee007062c97f7444686ed4371cbc11', '530f82780c1dbf426d5f23123e2875441c2488b7341b8784a5dc6fef028acbeb', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(275, 27, '2027-01-02 06:20:39.032449+00', 'step.blocked', 'system', 'Oversight', '{"detail": "The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.", "blocker": "connection"}', '6a63b5d025156595741e973b553c9fca', '0625b3f51f13e4c17a4d53e8da824116fbc3ca95065326afc26972c7ad7ab5d8', 'c74eb6f3d63a6d7c4559c65776e9f67680815d5a4d6f37d60fbea25fae911327', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', ''),
	(276, 1, '2027-01-02 06:20:40.72048+00', 'run.started', 'agent', 'clerk', '{"key": "scheduled", "task": "", "input": {}, "title": "scheduled", "requested_by": ""}', 'd2105f1039ddf9d60fe0726c4e98bb75', '3fae277133d068caca7af8e94e7f948521241409f174a465118abb38c3b282e9', 'd8ba9d11f19c96be51d5776bff66c6d1fde756380f04ff003c61af523f9fe1eb', '23ddc3cf-4b18-4d4e-a038-21d073db9714', NULL, ''),
	(277, 2, '2027-01-02 06:20:40.72048+00', 'step.added', 'agent', 'clerk', '{"args": {"amount": 8400, "currency": "USD", "order_id": "scheduled"}, "action": "charge_card", "reason": "", "catalog_version": 3}', 'b52905e8ee9e6540865ba8f31160c98c', '828dfdc9c73bc8ae8875fd36ad3766bbac048d7e53c0f511117ae8d7ace9dca3', 'bca7402a97fcfb8a97a83dd8902632785ea9a6a20a189d1fcfc8c93e6ba86ceb', '23ddc3cf-4b18-4d4e-a038-21d073db9714', 'b5eddf1a-caf3-5c91-b011-45854cb1df66', ''),
	(278, 3, '2027-01-02 06:20:40.72048+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', '506c99d1ee2e1f6958fa7a10103817c2', '1c0105b31c69a10f545ba75275d912ffd9d3d44cd18ad054b35b75613496e15f', '5d71908fdaf67bf937c2c60618fbbe2f9da26b600894ef7ce69aa25bf4cb37aa', '23ddc3cf-4b18-4d4e-a038-21d073db9714', 'b5eddf1a-caf3-5c91-b011-45854cb1df66', ''),
	(279, 4, '2027-01-02 06:20:40.72048+00', 'step.scheduled', 'system', 'Oversight', '{"until": "2027-01-02T06:25:40.707337+00:00"}', '43c840a280affe62a43a5569e980683c', '6bb0eae4a43dee76d45f5fe7086216a3000bce3e1acb07e7f26bc990e790ad38', '4d2425804e46be76b863197e852f0ac869758c123dcf67bae3acc4c56c06d7b9', '23ddc3cf-4b18-4d4e-a038-21d073db9714', 'b5eddf1a-caf3-5c91-b011-45854cb1df66', ''),
	(280, 39, '2027-01-02 06:20:40.841891+00', 'action.declared', 'agent', 'clerk', '{"action": "book_room", "definition": {"args": {"type": "object", "required": ["room"], "properties": {"room": {"type": "string"}}}, "repeat": "ask", "identity": ["room"]}}', '7967265e8720db7c152a2bec2c317dc4', 'adf2cc5d7f02f7661a91aa5741c6a466fa87903b249201143ef0560235460d6c', 'b1c3abf040f4fc9d810dea3424685875717a61e12fecb07c7461cedf6f6b4ddc', NULL, NULL, ''),
	(281, 1, '2027-01-02 06:20:40.863868+00', 'run.started', 'agent', 'clerk', '{"key": "declared", "task": "", "input": {}, "title": "declared", "requested_by": ""}', 'cf1011c942d4139bdfaa83a0cee93108', 'babd73316376a1bb49d2afa1c87ff57aa421adbd06183f70802e2fced3e5c387', '982ab5d65b02827cf71af0e7fb28792bd261b00b3f3b14feee4de4d408038c00', '427c0c9a-f256-4d3e-a261-221c5dd471eb', NULL, ''),
	(282, 2, '2027-01-02 06:20:40.863868+00', 'step.added', 'agent', 'clerk', '{"args": {"room": "Blue"}, "action": "book_room", "reason": "", "catalog_version": null}', 'cf360e9cc30747001d79ea57a1b7f9b6', '55949ba0f5c9d656e6da002d53f66b0e0352af4067442a29107ba63d168b2bdb', 'ac8ce12c9f8404550b2fed58b92d2c52d0524398ec04d2bd53775766c3992749', '427c0c9a-f256-4d3e-a261-221c5dd471eb', '30b2ab32-e8e0-5c7d-8d13-7a9e04b36433', ''),
	(283, 3, '2027-01-02 06:20:40.863868+00', 'step.ready', 'system', 'Oversight', '{"rules": ["routine"], "revision": 1}', '7e0ad17798d29ff20e87ee44d485a611', '606405d5d7a49acb576a7fd14a065d7be5f2f353215579aafb22fa6067c7da7c', '3b4778dfdf1886d90621464b4ee3c44d0d4279086c439d5e19d1acc2b51f15ff', '427c0c9a-f256-4d3e-a261-221c5dd471eb', '30b2ab32-e8e0-5c7d-8d13-7a9e04b36433', ''),
	(284, 4, '2027-01-02 06:20:40.863868+00', 'step.claimable', 'system', 'Oversight', '{}', '5203a082bc4c36397e761f0ac144fc01', 'e569bdab347a6288a89283056cd5781707a3cb71e7bf2480bd4e6eb59d981a8c', 'f0777eb7032e769d9016d8cf29d1ec27f535347952b94a39853fd858916a1ebf', '427c0c9a-f256-4d3e-a261-221c5dd471eb', '30b2ab32-e8e0-5c7d-8d13-7a9e04b36433', ''),
	(285, 1, '2027-01-02 06:20:40.954639+00', 'run.started', 'agent', 'shopper', '{"key": "half_approved", "task": "", "input": {}, "title": "half_approved", "requested_by": ""}', '41f10ea216a8806515067f8189ede354', 'dd021059680d37b0369ce857ce783a6fa6aeedfb5e9dc62e9e599345764dd97b', '3d2ecf99b1a6b5427ecd07a846fb07c7af3da4e67680ad2456e20fce96cf8262', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', NULL, ''),
	(286, 2, '2027-01-02 06:20:40.954639+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 250000, "currency": "USD", "order_id": "half_approved"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '047e763da64f0794edc42ffd0a7101ea', 'ced719b4e41fd5b4c0d33489ed860c23bc0341c4ea59af95c5beda898450acf9', 'b41875a6ec6a6a6565c0ab6e6afd444a6e9a689a93005efa0a3227359aa77c90', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba', ''),
	(287, 3, '2027-01-02 06:20:40.954639+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 250000, "currency": "USD", "order_id": "half_approved"}, "rules": ["two"], "reasons": ["The rule two asks for approval."], "revision": 1}', '073a6dd7ecec7484f5bbae0016c3a6d5', '3d7eb3ded5b2316cd9fa3aaa931228ce2cbbce5c16c10e21448ef8aedfb024ee', '29f0efb3d15b33fd7b7d4dbb0a68597c602a5918973781a7f017a2496df2b2b8', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba', ''),
	(288, 4, '2027-01-02 06:20:41.016601+00', 'approval.voted', 'person', 'olga', '{"args": {"amount": 250000, "currency": "USD", "order_id": "half_approved"}, "note": "", "revision": 1, "approvers": ["olga"]}', '024a29a7e6551cc7e4defef91f89c990', '3556944226b1f86f73752ec5401f4651ce54dd09347c7b75b7ca139adb633180', '136c25e0cb88e5131a14485fb511a5a768618f63b897802aef49073790d03a59', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba', ''),
	(289, 1, '2027-01-02 06:20:41.062123+00', 'run.started', 'agent', 'shopper', '{"key": "unclaimed", "task": "", "input": {}, "title": "unclaimed", "requested_by": ""}', 'be1af815a619b03b830c1526c643c3eb', '5491d1e708d0d2fdb862da2c9fe241a27be9619d991297515c5edb0fb13614ae', '0895b2a04d774184281cb1ad6d42fb4b38ca223257855e0078a808fbe1b1e9cd', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', NULL, ''),
	(290, 2, '2027-01-02 06:20:41.062123+00', 'step.added', 'agent', 'shopper', '{"args": {"order_id": "unclaimed"}, "action": "print_label", "reason": "", "catalog_version": 3}', 'c3c7fb373d9d9cc44218720c976c25e9', '358575939f18abec2f8b7819d98046cfa53ff1c43b0c2f84b78ed5defd3b5878', 'bd23441dfa45656805811226fb9515ba7056a53928b4f5046b66e2512c70b4bc', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(291, 3, '2027-01-02 06:20:41.062123+00', 'approval.requested', 'system', 'Oversight', '{"args": {"order_id": "unclaimed"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '5d7224e94e673f07580be073553ac606', 'efb4949b87ed198ffc1756473c9d9c56e122876c7a109b8b5f7266bb50b8e70a', '36c0f959f77b7b1a00c170960fd9431c5506a5efec717bc6a4a4a9139b808d67', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(292, 4, '2027-01-02 06:20:41.132147+00', 'approval.granted', 'person', 'olga', '{"args": {"order_id": "unclaimed"}, "note": "", "revision": 1, "approvers": ["olga"]}', '7ea049622ece399ba919ac879f0bb0b5', '9b3789d327611a3ddc916dfbd628463cb2b1ca19f1fd4c13d1cc25b81112f9d6', 'c6536d97d714a08595466cf4ee41eee09fe6c04882cf479e7f8e837f287cfab0', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(293, 5, '2027-01-02 06:20:41.132147+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '5b307f01432a80b6c91ccacd81fe4baa', '45daa317f397c11b130e7f21d4de88e12f9add2569a418f0051be9e78e7db510', 'af2ef612c015c740b295e0687d5d45759cf002dba39cb4911252e2d4da6c02c5', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(294, 6, '2027-01-02 06:20:41.132147+00', 'step.claimable', 'system', 'Oversight', '{}', 'd587a9856a217cd29670b7c8526676ae', '9247ae5c621fe10e91d06fefc5a7121de18258681324fd0b6100397280d0159c', 'c7c3cc5c5b1eec8de0a7b4286bea1a7dc97987f38923090cb7c646cdd5cc035a', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a', ''),
	(295, 1, '2027-01-02 06:20:41.185962+00', 'run.started', 'agent', 'shopper', '{"key": "accepted", "task": "", "input": {}, "title": "accepted", "requested_by": ""}', '8042a5e1ca373f20a0ade4d1a01db03c', '0af5ddfe4de32d05313ae648362189fc85e390059b2b0d2dbc6feb73514ba75e', '3a9342885d21412f2e311477f1c8902076c070625677ed25101006868bdbff6d', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', NULL, ''),
	(296, 2, '2027-01-02 06:20:41.185962+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "accepted"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '9156fc683b9b11ee56adf8fb07b13425', '932ae3eec639270201f9400a8f124a48cf557b27536da5fe8722650fe1699227', '6b76d4b06f2b7c5798be508c154a06800162b5258a9e38f3269c4495a019a5e2', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(323, 6, '2027-01-02 06:20:41.75109+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "070a09ed-b2dc-5136-8dd5-e92850b4db97"}', '339b88078350414135d1287a4daab8c4', 'b9e014fbce71bef1f81db590334043d299e6c0500a83d27f025f26478cd51c80', '5c6ab295e826247ca1610446ecb9b1480830bf2ee33a3ded3faaad55f3c531c9', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(297, 3, '2027-01-02 06:20:41.185962+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "accepted"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '615c886d79604e0abf0993a607a5f16a', '6182161801ffb81d0ad0ecc398f02c0725e7a3339a3e78f912c5cd48aaf98a0d', '4cb7fc31f15f650dbcf6fc0460b950bf3032fa9423ef14c2503108622fdffd6d', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(298, 4, '2027-01-02 06:20:41.27827+00', 'approval.granted', 'person', 'olga', '{"args": {"amount": 8400, "currency": "USD", "order_id": "accepted"}, "note": "", "revision": 1, "approvers": ["olga"]}', 'ae320477eef79c7163975c15f6d1d2b1', 'e7660e89e7d49aff3b8a149b45c2c3a0adab60072b289a6c3c0b6f137f68a42e', '093174b834bf2956599c6dad2439cac58f677a4cbe1551e28abcf0f954f8be44', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(299, 5, '2027-01-02 06:20:41.27827+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '2b8065a1e05f6080249350f73df2c24c', '7cda40dc60cfbc73e71de7e51e8cac29cc4cec16dab93395b4d95443615cbe88', '9055e0582321b52a742f477201b329672329215bff3bb2aa108a28df55cef4d0', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(300, 6, '2027-01-02 06:20:41.318596+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "8006821d-d778-548e-b8c8-d40f8d21ca9c"}', 'c016c99bb63e634a148de1df02068a73', 'ee46db40535e4c62d9c8691c085c45e906ba510da98636aa3505ec1dd2d7303f', '0375f6c130f4b3a5a08d6e5e4b3424590c1dd1661b485a8b1628e949a041e53b', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(303, 9, '2027-01-02 06:20:41.371625+00', 'step.observed', 'system', 'Oversight', '{"detail": "The provider has it, with no final outcome yet.", "verdict": "accepted"}', '0e75a52b7fd4d345de0fcdd258fa4a0d', '7511939929f6b22004697afea57e5bc79c7fef8d3016b1190a01ec17f55faf26', '59536e9538d8101f87da5106e835497b85aae3d18f71199eb33c59a713ec53b8', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c', ''),
	(304, 1, '2027-01-02 06:20:41.394898+00', 'run.started', 'agent', 'shopper', '{"key": "compensating", "task": "", "input": {}, "title": "compensating", "requested_by": ""}', '75b05beef739dacb08b6b825458b108f', '14810602aebdfc6b20900ce2deaf02a1de465854013c82668fd24a042388a1be', 'f30e34865b24339125d5e34cd07a718a38299157df8e5d00123a3926cc98ff16', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', NULL, ''),
	(305, 2, '2027-01-02 06:20:41.394898+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "compensating"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '2977b5c1ead73e00d3bf158b5bd3d222', 'a8e690d8d731d2c9d4fbaa26a9959f0f5b3732f08db1e7bd78c88ae0f60e602b', 'f16799c8cee30ec52764eb528ad5d2509c4ed3a2e78f58600e50f443d056feb3', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(306, 3, '2027-01-02 06:20:41.394898+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "compensating"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '6ff060464cfd40d125cf0e16f7d11cca', '43dd0652579ac5a7cc5f27de5244ab61d8271fa642533e3bff0ba56011d0756f', 'a722f1a29b24e02a38cf887bdd235d7e9b4c240c9ab19c87727c8326d18c1812', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(307, 4, '2027-01-02 06:20:41.454242+00', 'approval.granted', 'person', 'olga', '{"args": {"amount": 8400, "currency": "USD", "order_id": "compensating"}, "note": "", "revision": 1, "approvers": ["olga"]}', 'b63aace63e8e30efb0871ab8cf89cd77', '14687dc562b9f97cd16ca2121845d0d3e000a2fc0278ede843b314c94ed830b2', 'eaea0721ef66d83bc04693db1be05e40de376674a4b736019474490e76aa07a9', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(308, 5, '2027-01-02 06:20:41.454242+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '5709b0eaa4c70650592278cadbe2dcf3', 'd4d2e432bf5a33399502b31f5029be68700085f086d74845245b8f5aee913976', '6a1ff0e366e469fd0d7807258ae637ba4e469f92a585ed11e7acc1374f2d9ad7', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(309, 6, '2027-01-02 06:20:41.505055+00', 'attempt.started', 'system', 'Oversight', '{"number": 1, "idempotency_key": "9d60218e-e592-5f0b-b4b6-8b48f71c0b80"}', 'fffee069f04b6e14889f7d6070ca5894', '2f4051c243a590932810664e29ea2230e7023cd143ccee31fa9dc0616cfa650b', 'a6b9bd6c31c8c37e07b33e3082c81f3f84111b74a83c54eb56dc6146ab15f1a3', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(314, 1, '2027-01-02 06:20:41.630032+00', 'run.started', 'agent', 'shopper', '{"key": "killed", "task": "", "input": {}, "title": "killed", "requested_by": ""}', '8bc72aa2627abdcfd224072a1ca298fc', '5ac2a0fa7495d9c5a4461839a46610a0080bb7b8678732e5fe724c56ae956792', '852dfaeb0998a4cecc23fdd863c66384a7aeec697d7ed95e612cedc0cae29cd5', '9f1792f4-13ad-4465-b878-6351cdaf1194', NULL, ''),
	(315, 2, '2027-01-02 06:20:41.630032+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "killed"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '903a3a8b5808efe4eda746c8616796f2', 'b86346929fbeeaa431044528942a3775311a0f7a1f29d721dea9f41e59cb969c', '096363a0ae98c75343ba05fa07bec7c8c36d828aa97bff2f3f385046b726c531', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(316, 3, '2027-01-02 06:20:41.630032+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "killed"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '1f0e9f7d40c27ac96bf6b3d26a9d12af', '3e784b7df3ed519bc4b176d2703ad0ee3e57d4a486152fdf52e5a32e786db278', 'f05804046efaf1874cba33bcbdfe2b26b8f5f58dd5aa60d4dd82ec82f8bb2838', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(317, 1, '2027-01-02 06:20:41.653169+00', 'run.started', 'agent', 'shopper', '{"key": "ready", "task": "", "input": {}, "title": "ready", "requested_by": ""}', '703964ef9f80de47a299daca1b355b60', '131473aba4d29ad9984fe9ad0d40b320cbfcb050294feedf5e3f624919714054', '8a65af5f2aeffb036e0fd3bb0ce979db7ac66382e4353b23f1553d58710e416a', '1012dd94-f1c1-4da4-893d-df58d07e8341', NULL, ''),
	(318, 2, '2027-01-02 06:20:41.653169+00', 'step.added', 'agent', 'shopper', '{"args": {"amount": 8400, "currency": "USD", "order_id": "ready"}, "action": "charge_card", "reason": "", "catalog_version": 3}', '40b231eaa92cd29bfb245bbf25e5a36c', '8b6c78d65d66a2c7b6700e0e3cf2a6466ba43a24037c823b565875e4c578fdec', '4e5753ad89252137b137a1e0cf05db5537b791ffcf3d5893b7cab1d71f74c818', '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', ''),
	(319, 3, '2027-01-02 06:20:41.653169+00', 'step.added', 'agent', 'shopper', '{"args": {"order_id": "ready"}, "action": "ship", "reason": "", "catalog_version": 3}', '6cb1987c3aef93c0672a076039c3c4da', '8b95fb5f7af78c3be24f72cbc2f93e619bae621407b9dd637765ba4a6be9ce66', '11637b5531aec3d16c8ff07c1bb356db56dfb3657f48d15d4ac300e0811d2fa8', '1012dd94-f1c1-4da4-893d-df58d07e8341', '3b0cd5ac-66f1-511b-9973-dc17ad14460a', ''),
	(320, 4, '2027-01-02 06:20:41.653169+00', 'approval.requested', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "order_id": "ready"}, "rules": [], "reasons": ["This action needs approval, and no rule allows it."], "revision": 1}', '4f3dd4a96ccd0c88ef1983429b4ac24e', 'e2b7f82b1b48dcff9e4b6469fcd7bba4a48ed81f2f932f0c6a408abf772f930c', '57b7833ea8d6c4145a26e4f8deadec02f1fe5e257ccb2e178c01afd059d85244', '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', ''),
	(321, 4, '2027-01-02 06:20:41.714874+00', 'approval.granted', 'person', 'olga', '{"args": {"amount": 8400, "currency": "USD", "order_id": "killed"}, "note": "", "revision": 1, "approvers": ["olga"]}', 'c4a05bab6c41de77d2a75497bc5abbef', '5ea227e17c572d4ef8bb7726b5b0d7dc0630ced2f6520211bace6111f6e358cd', '57fee46abdd77b1f3705a810ed4a4cb7cb06085c03292270195592cd7e60fe14', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97', ''),
	(311, 8, '2027-01-02 06:20:41.552378+00', 'step.settled', 'system', 'Oversight', '{"basis": "provider", "detail": "The provider reports settled", "status": "succeeded", "identifiers": {"charge_id": "ch_11"}}', 'd4944e2a77fdc8ba1a07c3515586a9f6', '25244a9828fb8d0c5f14d35eae0041f54451a5972afe32aba0df8c52e17c1e38', 'b1aa214f86002688dfff4f601c6f73baabca4ebedcb0a91f34c94aabd984e01d', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', ''),
	(312, 9, '2027-01-02 06:20:41.552378+00', 'run.checked', 'system', 'Oversight', '{"checks": {"All steps succeeded": true}}', '4975b40d48c9ebec77cf32c1802aa4f1', '5ff08ab18a56abecdb80f302a40cea5854dcb27e8ec3c11a1018d81c2b794684', 'ebf1323d50b62ceda5dbc562c66a0f88fd1cf1f24a3a8c640ddf6d266bb64abb', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', NULL, ''),
	(313, 10, '2027-01-02 06:20:41.552378+00', 'run.ended', 'system', 'Oversight', '{"note": "", "status": "completed", "remaining_effects": []}', 'b71b0731d5eeeab561cb51bdaea53361', '4e15999ac504e96714956c4b29acf9c7c979bece91da15122a516bfc9c60fb76', 'cf25a8dfd0bda7b262a10cb723dc89a96682d8d6f18d68361dc9c7122e438120', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', NULL, ''),
	(324, 5, '2027-01-02 06:20:41.800294+00', 'approval.granted', 'person', 'olga', '{"args": {"amount": 8400, "currency": "USD", "order_id": "ready"}, "note": "", "revision": 1, "approvers": ["olga"]}', '44b0252a169de1c938affc651bf24142', '7c0c59e63d063f0228864e903469015b66ed07d7afa4bf4c8a331130c4524ac2', '9a875fa49965dcd514db0ab8e934acdfc616ce55b42f48956e9a8db77cbaf7dc', '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', ''),
	(325, 6, '2027-01-02 06:20:41.800294+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '8dc6357ae2d237f4a26dc07c8e277908', '5deb0485cc3221592b3de5480eb0dccdc87b0323fb7d62efdbd9c8fa6f4e1f22', '06b0db07d4c8617b123b86df99e82f935a4235772e78302ebecd0e087fee6379', '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890', ''),
	(326, 11, '2027-01-02 06:20:41.858519+00', 'run.reopened', 'person', 'sam', '{"was": "completed"}', '17f3f187b03057e244d206c1e80eb3eb', 'e887f7899be42ac97358b8e9ad8c39652b31980be1f2f358629e7fa44ef1eb39', '504f9ac6438612572085bd76a41bba51c8284ed5679161514161eefe7151d5e2', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', NULL, ''),
	(327, 12, '2027-01-02 06:20:41.858519+00', 'run.rollback_started', 'person', 'sam', '{"note": "The customer has cancelled."}', 'bcf7319ba26e431871f5de822fd9f359', 'b0f3da9ea87a0310687c69ac969ad740b2b9fe1de47e99559b90c2fdbc388554', '922db5a4a987f573227d0cf542ddd8033da6d7285f63385296fbe189928cc39b', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', NULL, ''),
	(328, 13, '2027-01-02 06:20:41.858519+00', 'step.added', 'system', 'Oversight', '{"args": {"amount": 8400, "currency": "USD", "charge_id": "ch_11"}, "action": "refund_charge", "reason": "", "catalog_version": 3}', '4b7dc18a44b617e30802d8973a0f179d', 'd971c8b67eab9d7d4b578822e9613e364c99ff2303865712df3512c0ceef6ade', '694f694a735d52b116faaabc4300cd10ca5ac6b707063918c80b6bb7902755ee', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '3b5b6cc5-b772-5282-87e3-7550e18ee539', ''),
	(329, 14, '2027-01-02 06:20:41.858519+00', 'step.ready', 'system', 'Oversight', '{"rules": [], "revision": 1}', '853948f9d71de2912656e2f256b8fa74', 'c5ffc4c983afcf61048cf7b3c6a7789ba825b43f252cea42d3115318bc34b96e', '2add4735908dd44df8b386a683d943713f7358950996bcecd31a4e97654c765b', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '3b5b6cc5-b772-5282-87e3-7550e18ee539', ''),
	(330, 40, '2027-01-02 06:20:41.933601+00', 'reconciliation.started', 'person', 'mia', '{"books": "charges", "since": "2026-12-03T00:00:00+00:00", "until": "2027-01-02T06:10:41.922604+00:00", "source": "provider", "reconciliation": 2}', 'a9bbe51ed45bf263ed63840b0d42f717', '548677903ae9f5d3dd04da55ea5683f2f2ff5d3832ccd6d8ae6b384aa8685d8a', 'b5b80194b0a794bfd90791c896d7149bb02876443bd00e1dd3fd6bc1f457f150', NULL, NULL, ''),
	(331, 41, '2027-01-02 06:20:42.049933+00', 'reconciliation.started', 'person', 'mia', '{"books": "charges", "since": "2026-12-03T00:00:00+00:00", "until": "2027-01-02T06:10:42.011909+00:00", "source": "file", "reconciliation": 3}', 'e5cc3bbe19efe70adf5c112e34860b36', '54dec9d8f346166dd5f8b1a651404875d4f83c3c35b1375607383688453d52c1', '6efd0eba53e2692756a79e0eaa782d39d5cff81341e2931176cdc591d33f59c4', NULL, NULL, '');
INSERT INTO public.approvals_file VALUES
	(1, 'file_3d32d3faf6d8d4527ba21e2a8dec8b04', 'invoice.pdf', 'application/pdf', 256, '40aff2e9d2d8922e47afd4648e6967497158785fbd1da870e7110266bf944880', '\x000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f606162636465666768696a6b6c6d6e6f707172737475767778797a7b7c7d7e7f808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebfc0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5e6e7e8e9eaebecedeeeff0f1f2f3f4f5f6f7f8f9fafbfcfdfeff', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1');
INSERT INTO public.approvals_formreceipt VALUES
	('3f8b9c467f2b8a973360f1a853257191f81690b9a402ed74075e53506db70257', 'gAAAAABrOJcjB_umE-BjL0T4SIV06Z-IOFg5XXAISFdusmpl1XkpXJSjEdnMW4z_i5meXLCjjDgEF5LsGUYFsSAoTLUgCJnoHg==', '2027-01-02 06:20:19.943831+00');
INSERT INTO public.approvals_intentpart VALUES
	(1, 619932531215941224, '85f1b114-bb46-5c0c-b33a-cc3e370117d6'),
	(2, 1125842329860174654, '85f1b114-bb46-5c0c-b33a-cc3e370117d6'),
	(3, 997874311836179050, '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(4, 216990217131263166, '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(5, 1046644512294990893, 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(6, 164876614192245525, 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(7, 997874311836179050, '758f818f-dda9-524f-9120-5678021d1d11'),
	(8, 701442163210467383, '758f818f-dda9-524f-9120-5678021d1d11'),
	(9, 1046644512294990893, '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23'),
	(10, 412036559295925095, '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23');
INSERT INTO public.approvals_knownidentity VALUES
	(1, 'charge_card', '{"names": ["order_id"], "formats": [], "defaults": [], "tells_null_from_absent": false}'),
	(2, 'refund_card', '{"names": ["charge_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(3, 'refund_order', '{"names": ["order_id"], "formats": [], "defaults": [], "tells_null_from_absent": false}'),
	(4, 'ship', '{"names": ["order_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(5, 'cancel_shipment', '{"names": ["shipment_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(6, 'pay_out', '{"names": ["order_id"], "formats": [], "defaults": [], "tells_null_from_absent": false}'),
	(7, 'open_ticket', '{"names": ["order_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(8, 'notify_customer', '{"names": ["ticket_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(9, 'send_email', '{"names": ["order_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(10, 'print_label', '{"names": ["order_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(11, 'refund_order', '{"names": ["order_id", "amount"], "formats": [], "defaults": [], "tells_null_from_absent": false}'),
	(12, 'refund_charge', '{"names": ["charge_id"], "formats": [], "defaults": [], "tells_null_from_absent": false}'),
	(13, 'change_address', '{"names": ["customer_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(14, 'ship_from_depot', '{"names": ["order_id"], "formats": [], "defaults": [], "tells_null_from_absent": true}'),
	(15, 'pay_out', '{"names": ["order_id", "currency"], "formats": [], "defaults": [], "tells_null_from_absent": false}'),
	(16, 'book_room', '{"names": ["room"], "formats": [], "defaults": [], "tells_null_from_absent": true}');
INSERT INTO public.approvals_leftout VALUES
	(4, 'ef472109-fad1-406c-9c0a-4b55f8114631', 4);
INSERT INTO public.approvals_mark VALUES
	(858343742834611025, 'argument', '599b777e-57c1-5004-942d-0799b0459f19'),
	(298022806837361267, 'touch', '599b777e-57c1-5004-942d-0799b0459f19'),
	(858343742834611025, 'argument', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c'),
	(298022806837361267, 'touch', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c'),
	(717301204622384721, 'identifier', '599b777e-57c1-5004-942d-0799b0459f19'),
	(89051935243314542, 'identifier', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c'),
	(599727608424852781, 'argument', '3ccad99f-8330-5c52-89b7-a292160ad8d6'),
	(841947089923861753, 'touch', '3ccad99f-8330-5c52-89b7-a292160ad8d6'),
	(599727608424852781, 'argument', '58bcf8cd-df19-5464-a05d-76a82bf922be'),
	(841947089923861753, 'touch', '58bcf8cd-df19-5464-a05d-76a82bf922be'),
	(425989460149015112, 'identifier', '3ccad99f-8330-5c52-89b7-a292160ad8d6'),
	(275462357792904994, 'identifier', '58bcf8cd-df19-5464-a05d-76a82bf922be'),
	(425989460149015112, 'argument', 'dfe4d34b-c9fe-5042-996c-f05bb122376a'),
	(110442993362829279, 'against', 'dfe4d34b-c9fe-5042-996c-f05bb122376a'),
	(332418945105477271, 'identifier', 'dfe4d34b-c9fe-5042-996c-f05bb122376a'),
	(263827258709085730, 'argument', 'ab10145f-efd9-597c-b5cd-b21c1c715309'),
	(363473834762150515, 'touch', 'ab10145f-efd9-597c-b5cd-b21c1c715309'),
	(263827258709085730, 'argument', '21f31d71-ccd4-5bed-8c44-9902fa670533'),
	(363473834762150515, 'touch', '21f31d71-ccd4-5bed-8c44-9902fa670533'),
	(1053639247039127411, 'touch', '85f1b114-bb46-5c0c-b33a-cc3e370117d6'),
	(785655947709288175, 'argument', '85f1b114-bb46-5c0c-b33a-cc3e370117d6'),
	(975965436611882791, 'argument', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995'),
	(762455940975517512, 'touch', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995'),
	(1094177787418710128, 'argument', 'b545e48a-c3b9-5cad-8add-cd9e816d0480'),
	(88445525758011766, 'identifier', 'b545e48a-c3b9-5cad-8add-cd9e816d0480'),
	(306673218770332689, 'argument', '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(637338247668896740, 'identifier', '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(176271740897596459, 'touch', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a'),
	(575975318746027527, 'argument', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a'),
	(997993154253877434, 'identifier', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a'),
	(176271740897596459, 'touch', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(575975318746027527, 'argument', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(415487941950976397, 'against', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(918264288586194486, 'identifier', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(795935340017987518, 'argument', 'c851f1dc-b069-5d9c-8ac4-1471011f225f'),
	(403783624433285533, 'touch', 'c851f1dc-b069-5d9c-8ac4-1471011f225f'),
	(895364402999570079, 'argument', 'c851f1dc-b069-5d9c-8ac4-1471011f225f'),
	(403783624433285533, 'touch', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2'),
	(403637635058705732, 'argument', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2'),
	(895364402999570079, 'argument', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2'),
	(792423832605460321, 'touch', 'b1451820-f9bb-547c-9c6d-f92543fae245'),
	(264814759312378396, 'argument', 'b1451820-f9bb-547c-9c6d-f92543fae245'),
	(180941447832407264, 'identifier', 'b1451820-f9bb-547c-9c6d-f92543fae245'),
	(734892721073121835, 'argument', '61233964-9aef-55d1-b856-94c7e436e98e'),
	(799680715880742229, 'touch', '61233964-9aef-55d1-b856-94c7e436e98e'),
	(611165682540311435, 'identifier', '61233964-9aef-55d1-b856-94c7e436e98e'),
	(905222419324310851, 'against', 'ee8164dc-e755-59dd-9718-2694a8eae1ae'),
	(180941447832407264, 'argument', 'ee8164dc-e755-59dd-9718-2694a8eae1ae'),
	(649027552513075520, 'identifier', 'ee8164dc-e755-59dd-9718-2694a8eae1ae'),
	(611165682540311435, 'argument', '10280c24-26f4-5e5e-999a-d7b3855f7277'),
	(414679229233463506, 'against', '10280c24-26f4-5e5e-999a-d7b3855f7277'),
	(343389561904093298, 'argument', '758f818f-dda9-524f-9120-5678021d1d11'),
	(238010885054013261, 'argument', '8335f230-9b3c-5e99-949b-68f953226373'),
	(1124566797527776365, 'argument', '8335f230-9b3c-5e99-949b-68f953226373'),
	(588254058121964123, 'touch', '8335f230-9b3c-5e99-949b-68f953226373'),
	(238543885791492301, 'argument', '8335f230-9b3c-5e99-949b-68f953226373'),
	(429650005156641535, 'argument', '8335f230-9b3c-5e99-949b-68f953226373'),
	(954071616271724098, 'argument', '1e28acce-4990-5060-be41-bb76e0c9e20c'),
	(394669554452144803, 'touch', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098'),
	(333892129473261769, 'argument', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098'),
	(394669554452144803, 'touch', 'e1e0b889-7818-579e-83dd-26106cb79205'),
	(333892129473261769, 'argument', 'e1e0b889-7818-579e-83dd-26106cb79205'),
	(670865500929098680, 'identifier', '1e28acce-4990-5060-be41-bb76e0c9e20c'),
	(790277251849384187, 'identifier', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098'),
	(418761160110643327, 'touch', '1c46a290-40d8-50ad-821f-3f013dcc7923'),
	(1039491419595921082, 'argument', '1c46a290-40d8-50ad-821f-3f013dcc7923'),
	(83675950174089466, 'argument', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d'),
	(248081846850273328, 'touch', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d'),
	(492494425987440046, 'argument', '912ec0a1-f699-510c-a8ca-de5b33c84b53'),
	(363142629750954881, 'touch', '912ec0a1-f699-510c-a8ca-de5b33c84b53'),
	(89744934340977319, 'touch', '0efed98e-5be1-55da-9f86-4693190e4fd0'),
	(725505841671621509, 'argument', '0efed98e-5be1-55da-9f86-4693190e4fd0'),
	(604591334468854394, 'identifier', '1c46a290-40d8-50ad-821f-3f013dcc7923'),
	(149460358955281231, 'identifier', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d'),
	(384062612199127269, 'touch', '2c8492ff-51e0-549e-a11b-0c4dbba67865'),
	(1060887913385916102, 'argument', '2c8492ff-51e0-549e-a11b-0c4dbba67865'),
	(737187753104728126, 'argument', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c'),
	(691986633471130361, 'touch', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c'),
	(955438348094028069, 'argument', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c'),
	(348879170113843695, 'touch', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(1124566797527776365, 'argument', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(238543885791492301, 'argument', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(429650005156641535, 'argument', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(641821632290300728, 'argument', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(454425300168707965, 'argument', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde'),
	(105517673792628151, 'touch', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde'),
	(1050918018891343183, 'touch', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23'),
	(908000860436706418, 'argument', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23'),
	(581948358169329544, 'argument', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(494746851671521744, 'touch', 'b5eddf1a-caf3-5c91-b011-45854cb1df66'),
	(298959146386495406, 'argument', 'b5eddf1a-caf3-5c91-b011-45854cb1df66'),
	(504717325672194508, 'argument', '30b2ab32-e8e0-5c7d-8d13-7a9e04b36433'),
	(688598946248721031, 'argument', '51af87a8-ec07-5665-8597-45924614abba'),
	(159175698529651964, 'touch', '51af87a8-ec07-5665-8597-45924614abba'),
	(89631608352938848, 'argument', '5d6a739f-531c-50f2-8ff4-f4091238875a'),
	(743186026291951554, 'touch', '8006821d-d778-548e-b8c8-d40f8d21ca9c'),
	(361513826986346554, 'argument', '8006821d-d778-548e-b8c8-d40f8d21ca9c'),
	(726493018249587386, 'identifier', '8006821d-d778-548e-b8c8-d40f8d21ca9c'),
	(681885150692261870, 'touch', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80'),
	(361904521937259815, 'argument', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80'),
	(19259713924969082, 'identifier', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80'),
	(11457233227700587, 'argument', '070a09ed-b2dc-5136-8dd5-e92850b4db97'),
	(692804366372656951, 'touch', '070a09ed-b2dc-5136-8dd5-e92850b4db97'),
	(812892674310613797, 'touch', '6e57d482-bb10-5323-aac1-399ea1632890'),
	(530639605898139667, 'argument', '6e57d482-bb10-5323-aac1-399ea1632890'),
	(812892674310613797, 'touch', '3b0cd5ac-66f1-511b-9973-dc17ad14460a'),
	(530639605898139667, 'argument', '3b0cd5ac-66f1-511b-9973-dc17ad14460a'),
	(791327062128457486, 'against', '3b5b6cc5-b772-5282-87e3-7550e18ee539'),
	(19259713924969082, 'argument', '3b5b6cc5-b772-5282-87e3-7550e18ee539');
INSERT INTO public.approvals_observation VALUES
	(1, 'one', '2027-01-02 06:08:53.253611+00', 'charge_card', '10d37007-c070-6dc6-1f53-fa09e85d2121', '{}', 'charge_card-ead52cb2b6cb', 'Charge order observed', '{"amount": 8400, "currency": "USD", "order_id": "observed"}', '["note"]', '[]', '57d60ee0c0c5bc964c1efb9f4d8f4472c1bb91251e143f8c948409dfe1a595c2', 8400, 'USD', 'succeeded', '', '', 'allowed', '', '["routine"]', '[]', 'clerk', 3, NULL);
INSERT INTO public.approvals_pause VALUES
	(1, 'manual', 'rogue', '', '', 'Rewind 1: The prompt was wrong.', 'mia', '2027-01-02 06:08:53.87462+00', '', NULL, 0, NULL, ''),
	(2, 'manual', 'person:fay', '', '', 'Until it is checked.', 'fay', '2027-01-02 06:20:20.383379+00', '', NULL, 0, NULL, 'finance'),
	(3, 'unreachable', '', '', 'depot', 'The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.', 'Oversight', '2027-01-02 06:20:20.593751+00', '', NULL, 7, '2027-01-02 06:20:42.373655+00', '');
INSERT INTO public.approvals_reconciliation VALUES
	(1, NULL, NULL, 'charges', 'provider', '', 'mia', '2027-01-02 06:20:16.329826+00', '2027-01-02 06:20:16.637347+00', '2026-12-03 00:00:00+00', '2027-01-02 06:10:16.329826+00', '2026-12-02 23:50:00+00', '2027-01-02 06:20:16.329826+00', '[""]', 'ended', '{}', 3, 6, 0, '', NULL, true, '', '[{"ours": 42000, "team": "", "count": 5, "theirs": 42000, "outcome": "agreed", "currency": "USD"}, {"ours": 0, "team": "", "count": 1, "theirs": 500, "outcome": "disagreed", "currency": "USD"}]', 1, 0, 0, 3, '{}'),
	(2, '2027-01-02 06:20:41.998295+00', NULL, 'charges', 'provider', '', 'mia', '2027-01-02 06:20:41.922604+00', NULL, '2026-12-03 00:00:00+00', '2027-01-02 06:10:41.922604+00', '2026-12-02 23:50:00+00', '2027-01-02 06:20:41.922604+00', '[""]', 'listing', '{"idle": 0, "mark": "a68a5da914721912e797289a10667b186c3c5f48bd9e3656f4d2604ba89040e6", "empty": 0, "place": {"cursor": "ch_11"}, "number": 1}', 1, 2, 0, '', NULL, false, '', '[]', 0, 0, 0, 3, '{}'),
	(3, '2027-01-02 06:20:42.011909+00', NULL, 'charges', 'file', 'charges.csv', 'mia', '2027-01-02 06:20:42.011909+00', NULL, '2026-12-03 00:00:00+00', '2027-01-02 06:10:42.011909+00', '2026-12-02 23:50:00+00', '2027-01-02 06:20:42.011909+00', '[""]', 'listing', '{}', 0, 0, 0, '', NULL, false, '', '[]', 0, 0, 0, 3, '{}');
INSERT INTO public.approvals_reminder VALUES
	(1, 'approval.requested', 'charge', '2027-01-02 06:20:18.604501+00', '[{"agent": "helper", "channel": "chat"}]', '04:00:00', '2027-01-02 10:20:18.604501+00', '0216a017-67ca-4f77-8040-472100077388', NULL);
INSERT INTO public.approvals_rewind VALUES
	(1, '2027-01-02 06:09:16.751637+00', NULL, '2000-01-01 00:00:00+00', '2027-01-02 06:08:53.59235+00', '[]', '15c5cb7e4ba317f450f4ac376f353ff542e03abb883fbafb1c3f3cdfaf5b6d0b', 'The prompt was wrong.', 'mia', '2027-01-02 06:08:53.855979+00', 'running', true, NULL, '', 'rogue', '');
INSERT INTO public.approvals_rewinditem VALUES
	(2, 1, 8400, 'USD', '', 'started', NULL, 1, '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245', 'ee8164dc-e755-59dd-9718-2694a8eae1ae'),
	(1, 0, 8400, 'USD', '', 'started', NULL, 1, '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e', '10280c24-26f4-5e5e-999a-d7b3855f7277');
INSERT INTO public.approvals_run VALUES
	('54505910-ae68-4bb1-9bcd-73e46f372bb9', 'completed', 'completed', true, 'compensate', '2027-01-02 06:06:50.930058+00', '', '{}', '{}', '', '[]', 'completed', '2027-01-02 06:06:51.243311+00', '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.204987', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "", "passed": true, "trouble": null, "for_staff": false}]', '2027-01-02 06:06:51.243311+00', NULL, NULL, 5, '2027-01-02 06:06:51.243311+00', 15, 'aba13ba53bbb13023fcff4ab7ec442220aa351741316e46aa593d279cc9fdbd1', 0, 0, 'shopper', 2, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('110a4787-da90-4256-aa68-521ee2edd2aa', 'compensated', 'compensated', true, 'compensate', '2027-01-02 06:06:51.282689+00', '', '{}', '{}', '', '[]', 'compensated', '2027-01-02 06:06:51.567333+00', '', true, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.115673', NULL, '', NULL, '[]', NULL, NULL, NULL, 6, '2027-01-02 06:06:51.567333+00', 21, 'f6c1205cb76a892279969b7d56ffd8051fb68fc63be56707ffc60810e6252bcc', 0, 0, 'shopper', 2, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('b0dd0f9a-20e4-4361-ba15-2385842b7935', 'rejected', 'rejected', true, 'compensate', '2027-01-02 06:06:51.623248+00', '', '{}', '{}', '', '[]', 'cancelled', '2027-01-02 06:06:51.708662+00', '', true, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', NULL, '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:06:51.708662+00', 9, 'ff064939bbce6a7875c1ac1418958c0eec276138b4b68d4b9b17e81876030007', 0, 0, 'shopper', 2, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('9bcd8b02-0975-479f-8182-e56cddf54fc1', 'marked_done', 'marked_done', true, 'compensate', '2027-01-02 06:06:51.752877+00', '', '{}', '{}', '', '[]', 'marked_done', '2027-01-02 06:06:51.794831+00', '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', NULL, '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:06:51.794831+00', 5, '12671418ed262e2dff2452831b3b6de25d494677317c6fa0591f6c97be2eafd1', 0, 0, 'shopper', 2, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('3eff4bd6-e626-4f96-b949-cc76325ad089', 'expired', 'expired', true, 'compensate', '2027-01-02 06:06:51.841976+00', '', '{}', '{}', '', '[]', 'cancelled', '2027-01-02 06:07:51.851892+00', '', true, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', NULL, '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:07:51.851892+00', 7, '67c0938d26ca8d5e2657e9ff61eb45af1299280ebb767bb5d9e2c312a2683134', 0, 0, 'shopper', 2, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('fc3a104a-e21e-4017-b908-6c3617a1676b', 'old_identity', 'old_identity', true, 'compensate', '2027-01-02 06:08:51.902185+00', '', '{}', '{}', '', '[]', 'completed', '2027-01-02 06:08:52.044908+00', '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.142723', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "", "passed": true, "trouble": null, "for_staff": false}]', '2027-01-02 06:08:52.044908+00', NULL, NULL, 3, '2027-01-02 06:08:52.044908+00', 8, '0023bb0a14990808d10272c588d690288fe84abccc5679bcb073ee8669d65219', 0, 0, 'clerk', 2, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('ce15cc5a-1127-4f01-ab52-a05114bb9fe4', 'new_identity', 'new_identity', true, 'compensate', '2027-01-02 06:08:52.386891+00', '', '{}', '{}', '', '[]', 'completed', '2027-01-02 06:08:52.471928+00', '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.085037', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "", "passed": true, "trouble": null, "for_staff": false}]', '2027-01-02 06:08:52.471928+00', NULL, NULL, 3, '2027-01-02 06:08:52.471928+00', 8, '053536af0fc8a712d1291a15b1a317232c235cbd5ef244c333c06277e092a663', 0, 0, 'clerk', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('d05c2eea-df33-411d-903a-debf13cda8a1', 'requested', 'Refund order offset', true, 'compensate', '2027-01-02 06:08:52.720316+00', '', '{}', '{}', 'sam', '[]', 'completed', '2027-01-02 06:08:52.888082+00', '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.167766', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "", "passed": true, "trouble": null, "for_staff": false}]', '2027-01-02 06:08:52.888082+00', NULL, NULL, 3, '2027-01-02 06:08:52.888082+00', 8, 'da37ac4d8b5a8787b21eb23689bcb8998a73c7628cec322fca77079c44f61b96', 0, 0, 'person:sam', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'offset', 'offset', true, 'compensate', '2027-01-02 06:08:52.488611+00', '', '{}', '{}', '', '[]', 'completed', '2027-01-02 06:08:52.556984+00', '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.068373', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "", "passed": true, "trouble": null, "for_staff": false}]', '2027-01-02 06:08:52.556984+00', NULL, NULL, 7, '2027-01-02 06:08:52.906544+00', 10, '602e9c207de68056cef26578baa5c5bbaf8384c16d8fb252a2e30d3625169bbd', 0, 0, 'clerk', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'first_address', 'first_address', true, 'compensate', '2027-01-02 06:08:52.917778+00', '', '{}', '{}', '', '[]', 'completed', '2027-01-02 06:08:53.076762+00', '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.158984', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "", "passed": true, "trouble": null, "for_staff": false}]', '2027-01-02 06:08:53.076762+00', NULL, NULL, 4, '2027-01-02 06:08:53.076762+00', 8, 'e69d4705180eb9063af0ba31182a863f5ba150801e8464552f89a64d476fb0e7', 0, 0, 'clerk', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('c963d754-b664-4a69-b49c-3234acf6ae96', 'second_address', 'second_address', true, 'compensate', '2027-01-02 06:08:53.095462+00', '', '{}', '{}', '', '[]', 'completed', '2027-01-02 06:08:53.229721+00', '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.134259', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "", "passed": true, "trouble": null, "for_staff": false}]', '2027-01-02 06:08:53.229721+00', NULL, NULL, 4, '2027-01-02 06:08:53.229721+00', 8, '21a3c4d5af91a12b39c07ac18bd44aeb022ffa8f454cb82833bfe62078c90bea', 0, 0, 'clerk', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('063efb44-eb8b-42de-9f89-8f1634442925', 'rewound', 'rewound', true, 'compensate', '2027-01-02 06:08:53.316477+00', '', '{}', '{}', '', '[]', 'compensated', '2027-01-02 06:09:05.135291+00', '', true, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.143583', NULL, '', NULL, '[]', NULL, NULL, NULL, 5, '2027-01-02 06:09:05.135291+00', 17, '7fef14c1787b0907921b6d107767cbf2022089f5ff720dc863fa2777016207db', 0, 0, 'rogue', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', 'rewinding', 'rewinding', true, 'compensate', '2027-01-02 06:08:53.494662+00', '', '{}', '{}', '', '[]', 'compensating', NULL, 'completed', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.076985', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "", "passed": true, "trouble": null, "for_staff": false}]', '2027-01-02 06:08:53.571647+00', NULL, NULL, 4, '2027-01-02 06:09:05.165127+00', 12, '93cb5f8fbf0a519095440e42dee725bdb61caaeff35797d6c505d1adf28dc015', 0, 0, 'rogue', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('bfa9232d-f6a1-4973-8c41-6dad92a3b94e', 'unknown', 'unknown', true, 'compensate', '2027-01-02 06:20:16.757318+00', '', '{}', '{}', '', '[]', 'escalated', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.074447', NULL, '', NULL, '[]', NULL, NULL, NULL, 4, '2027-01-02 06:20:16.928661+00', 10, '9f1126475e41e6d1f2111e0453185d892049d696073fa79fd220a7b49c2ca414', 1, 0, 'shopper', 3, 'doubt', false, 0, 10, false, '', 0, '[]', '', 0),
	('45f67330-a1f2-4ca2-9c9b-206439c45e26', 'partial', 'partial', true, 'compensate', '2027-01-02 06:20:16.982838+00', '', '{}', '{}', '', '[]', 'escalated', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.128067', NULL, '', NULL, '[]', NULL, NULL, NULL, 3, '2027-01-02 06:20:17.110905+00', 7, '12bdee436c8e89db18eeab48f76fb90306df1c98a36659d877c67c76f7ddd121', 1, 0, 'shopper', 3, 'effects', false, 0, 10, false, '', 0, '[]', '', 0),
	('aa583604-26a9-4822-aedc-f03d487262ca', 'budget', 'budget', true, 'compensate', '2027-01-02 06:20:17.018472+00', '', '{}', '{}', '', '[]', 'stopped_on_budget', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 1, "time_was_set": false}', '00:00:00.065196', NULL, '', NULL, '[{"saw": null, "name": "All steps succeeded", "detail": "ship is waiting", "passed": false, "trouble": null, "for_staff": false}]', '2027-01-02 06:20:17.323442+00', NULL, NULL, 4, '2027-01-02 06:20:17.323442+00', 11, 'a6ad00aafe0f80c9d8a01ab369f58853f38d38ffa448670333a332216a8a3a24', 1, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('a27b2747-69a4-4a75-bfa4-4a459010f377', 'question', 'question', false, 'continue', '2027-01-02 06:20:17.3721+00', 'steps_verified', '{}', '{}', '', '[]', 'escalated', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.017147', NULL, '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:20:17.389247+00', 2, '3436a8ff285f206962231d5de3b339bb6a684035caa5d6c2d5bafa04a344ef50', 1, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('ef472109-fad1-406c-9c0a-4b55f8114631', 'batch', 'batch', true, 'compensate', '2027-01-02 06:20:17.454471+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.146093', NULL, '', NULL, '[]', NULL, NULL, NULL, 5, '2027-01-02 06:20:17.710809+00', 21, '8c6d384ef8b4faf1b611d27cb84b86290d82497fe8bec6d7bc19425ee079a043', 1, 0, 'treasurer', 3, '', true, 2, 10, false, '657818122854b4400dfda3aa3fcd836144b09d3476615f36147f6acafa8db152', 0, '["finance"]', 'finance', 0),
	('4606ffea-128b-48ba-97d1-e5dddbd0f3bb', 'staged', 'staged', true, 'compensate', '2027-01-02 06:20:18.021361+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', NULL, '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:20:18.14144+00', 5, '927f5ab89aa6b50fa74dcc0d0da212bfbe60c3d1ecb1ddb3378ab78607930bee', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('c3ea8a1a-220a-4557-8629-4341d5654522', 'sensitive', 'From first-secret to second-secret', true, 'compensate', '2027-01-02 06:20:18.211908+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', NULL, '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:20:18.258188+00', 5, 'd1d91c3d67a7aa419eb8ad9366d1c0dbc63509beb9e815c31b3dd43c0f38321e', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('b0c5256a-1c25-49fb-aa52-37ac2725dae1', 'evidence', 'evidence', false, 'continue', '2027-01-02 06:20:18.317473+00', 'steps_verified', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.073101', NULL, '', NULL, '[]', NULL, NULL, NULL, 3, '2027-01-02 06:20:18.390574+00', 4, '7b71133d18ea4c9e3b0403b96b18527c90076f600f964f2c627d5a0cefb4fae8', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 1),
	('1bd59c31-8c11-4808-b9cd-ae0defc5f990', 'form', 'form', false, 'continue', '2027-01-02 06:20:18.441137+00', 'steps_verified', '{}', '{}', '', '[]', 'escalated', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.023493', NULL, '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:20:18.46463+00', 2, 'b26327b055326322ba3e7857c48a9618c208830bded2630dd210be1c6cb263cf', 1, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('0216a017-67ca-4f77-8040-472100077388', 'slack', 'slack', true, 'compensate', '2027-01-02 06:20:18.604501+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', NULL, '', NULL, '[]', NULL, NULL, NULL, 1, '2027-01-02 06:20:18.604501+00', 3, 'bbe59e6009209aeea789a1cd2578a682b55fb3a63786bdffdb8ce4afcf538438', 0, 0, 'helper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('97ce63e2-9aed-4d8d-a41e-128be0dc3e91', 'paused', 'Refund order paused', true, 'compensate', '2027-01-02 06:20:20.287928+00', '', '{}', '{}', 'fay', '[]', 'running', NULL, '', false, false, NULL, NULL, false, '2027-01-02 06:20:50.526462+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.21953', NULL, '', NULL, '[]', NULL, NULL, NULL, 3, '2027-01-02 06:20:35.526462+00', 4, '288e8ecf578f2421c0ec9d58592348f133e545282e70643dceddb522d577663f', 0, 0, 'person:fay', 3, '', false, 0, 10, false, '', 0, '[]', 'finance', 0),
	('1f1fd2be-2001-444c-8907-d86a56299309', 'outage', 'outage', true, 'compensate', '2027-01-02 06:20:20.427529+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, '2027-01-02 06:20:42.373655+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.860698', NULL, '', NULL, '[]', NULL, NULL, NULL, 25, '2027-01-02 06:20:39.032449+00', 27, 'c74eb6f3d63a6d7c4559c65776e9f67680815d5a4d6f37d60fbea25fae911327', 0, 0, 'clerk', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('23ddc3cf-4b18-4d4e-a038-21d073db9714', 'scheduled', 'scheduled', true, 'compensate', '2027-01-02 06:20:40.72048+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, '2027-01-02 06:25:40.707337+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', NULL, '', NULL, '[]', NULL, NULL, NULL, 1, '2027-01-02 06:20:40.72048+00', 4, '4d2425804e46be76b863197e852f0ac869758c123dcf67bae3acc4c56c06d7b9', 0, 0, 'clerk', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('427c0c9a-f256-4d3e-a261-221c5dd471eb', 'declared', 'declared', true, 'compensate', '2027-01-02 06:20:40.863868+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, '2027-01-02 07:20:40.863868+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', '2027-01-02 06:20:40.863868+00', '', NULL, '[]', NULL, NULL, NULL, 1, '2027-01-02 06:20:40.863868+00', 4, 'f0777eb7032e769d9016d8cf29d1ec27f535347952b94a39853fd858916a1ebf', 0, 0, 'clerk', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('125a87fa-dfc4-4441-9ca5-b28a2da60d0d', 'half_approved', 'half_approved', true, 'compensate', '2027-01-02 06:20:40.954639+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, NULL, '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', NULL, '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:20:41.016601+00', 4, '136c25e0cb88e5131a14485fb511a5a768618f63b897802aef49073790d03a59', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('e4f4d71a-dead-498c-8985-69e1a1d75bdd', 'unclaimed', 'unclaimed', true, 'compensate', '2027-01-02 06:20:41.062123+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, '2027-01-02 07:20:41.132147+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', '2027-01-02 06:20:41.132147+00', '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:20:41.132147+00', 6, 'c7c3cc5c5b1eec8de0a7b4286bea1a7dc97987f38923090cb7c646cdd5cc035a', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', 'accepted', 'accepted', true, 'compensate', '2027-01-02 06:20:41.185962+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, '2027-01-02 06:20:41.703356+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.073506', NULL, '', NULL, '[]', NULL, NULL, NULL, 7, '2027-01-02 06:20:41.603356+00', 9, '59536e9538d8101f87da5106e835497b85aae3d18f71199eb33c59a713ec53b8', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('9f1792f4-13ad-4465-b878-6351cdaf1194', 'killed', 'killed', true, 'compensate', '2027-01-02 06:20:41.630032+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, '2027-01-02 06:20:56.75109+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', '2027-01-02 06:20:41.714874+00', '', NULL, '[]', NULL, NULL, NULL, 3, '2027-01-02 06:20:41.75109+00', 6, '5c6ab295e826247ca1610446ecb9b1480830bf2ee33a3ded3faaad55f3c531c9', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('1012dd94-f1c1-4da4-893d-df58d07e8341', 'ready', 'ready', true, 'compensate', '2027-01-02 06:20:41.653169+00', '', '{}', '{}', '', '[]', 'running', NULL, '', false, false, NULL, NULL, false, '2027-01-02 06:20:41.800294+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00', '2027-01-02 06:20:41.800294+00', '', NULL, '[]', NULL, NULL, NULL, 2, '2027-01-02 06:20:41.800294+00', 6, '06b0db07d4c8617b123b86df99e82f935a4235772e78302ebecd0e087fee6379', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0),
	('2304fbf1-ac80-4318-9123-8ccb3fd4badf', 'compensating', 'compensating', true, 'compensate', '2027-01-02 06:20:41.394898+00', '', '{}', '{}', '', '[]', 'compensating', NULL, '', true, false, NULL, NULL, false, '2027-01-02 06:20:41.858519+00', '{"time": "P1D", "spend": null, "steps": 100, "time_was_set": false}', '00:00:00.098136', NULL, '', NULL, '[]', NULL, NULL, NULL, 5, '2027-01-02 06:20:41.858519+00', 14, '2add4735908dd44df8b386a683d943713f7358950996bcecd31a4e97654c765b', 0, 0, 'shopper', 3, '', false, 0, 10, false, '', 0, '[]', '', 0);
INSERT INTO public.approvals_searchterm VALUES
	(1, 'completed', '54505910-ae68-4bb1-9bcd-73e46f372bb9', NULL),
	(2, 'order:completed', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19'),
	(3, 'completed', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19'),
	(4, 'charge order completed', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19'),
	(5, 'order:completed', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c'),
	(6, 'completed', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c'),
	(7, 'ship order completed', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c'),
	(8, 'ch_1', '54505910-ae68-4bb1-9bcd-73e46f372bb9', '599b777e-57c1-5004-942d-0799b0459f19'),
	(9, 'sh_1', '54505910-ae68-4bb1-9bcd-73e46f372bb9', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c'),
	(10, 'compensated', '110a4787-da90-4256-aa68-521ee2edd2aa', NULL),
	(11, 'charge order compensated', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6'),
	(12, 'compensated', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6'),
	(13, 'order:compensated', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6'),
	(14, 'ship order compensated', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be'),
	(15, 'compensated', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be'),
	(16, 'order:compensated', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be'),
	(17, 'ch_2', '110a4787-da90-4256-aa68-521ee2edd2aa', '3ccad99f-8330-5c52-89b7-a292160ad8d6'),
	(18, 'sh_2', '110a4787-da90-4256-aa68-521ee2edd2aa', '58bcf8cd-df19-5464-a05d-76a82bf922be'),
	(19, 'refund charge', '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a'),
	(20, 'ch_2', '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a'),
	(21, 're_1', '110a4787-da90-4256-aa68-521ee2edd2aa', 'dfe4d34b-c9fe-5042-996c-f05bb122376a'),
	(22, 'rejected', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', NULL),
	(23, 'charge order rejected', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309'),
	(24, 'rejected', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309'),
	(25, 'order:rejected', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', 'ab10145f-efd9-597c-b5cd-b21c1c715309'),
	(26, 'rejected', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', '21f31d71-ccd4-5bed-8c44-9902fa670533'),
	(27, 'ship order rejected', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', '21f31d71-ccd4-5bed-8c44-9902fa670533'),
	(28, 'order:rejected', 'b0dd0f9a-20e4-4361-ba15-2385842b7935', '21f31d71-ccd4-5bed-8c44-9902fa670533'),
	(29, 'marked_done', '9bcd8b02-0975-479f-8182-e56cddf54fc1', NULL),
	(30, '8400', '9bcd8b02-0975-479f-8182-e56cddf54fc1', '85f1b114-bb46-5c0c-b33a-cc3e370117d6'),
	(31, 'order:marked_done', '9bcd8b02-0975-479f-8182-e56cddf54fc1', '85f1b114-bb46-5c0c-b33a-cc3e370117d6'),
	(32, 'refund order marked_done', '9bcd8b02-0975-479f-8182-e56cddf54fc1', '85f1b114-bb46-5c0c-b33a-cc3e370117d6'),
	(33, 'marked_done', '9bcd8b02-0975-479f-8182-e56cddf54fc1', '85f1b114-bb46-5c0c-b33a-cc3e370117d6'),
	(34, 'expired', '3eff4bd6-e626-4f96-b949-cc76325ad089', NULL),
	(35, 'charge order expired', '3eff4bd6-e626-4f96-b949-cc76325ad089', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995'),
	(36, 'expired', '3eff4bd6-e626-4f96-b949-cc76325ad089', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995'),
	(37, 'order:expired', '3eff4bd6-e626-4f96-b949-cc76325ad089', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995'),
	(38, 'old_identity', 'fc3a104a-e21e-4017-b908-6c3617a1676b', NULL),
	(39, 'pay out order old_identity', 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480'),
	(40, 'old_identity', 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480'),
	(41, 'po_1', 'fc3a104a-e21e-4017-b908-6c3617a1676b', 'b545e48a-c3b9-5cad-8add-cd9e816d0480'),
	(42, 'new_identity', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', NULL),
	(43, 'pay out order new_identity', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(44, 'usd', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(45, 'new_identity', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(46, 'po_2', 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', '7eee472f-ec20-58c1-bccf-61574af0db2b'),
	(47, 'offset', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', NULL),
	(48, 'charge order offset', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a'),
	(49, 'order:offset', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a'),
	(50, 'offset', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a'),
	(51, 'ch_3', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a'),
	(52, 'sam', 'd05c2eea-df33-411d-903a-debf13cda8a1', NULL),
	(53, 'requested', 'd05c2eea-df33-411d-903a-debf13cda8a1', NULL),
	(54, 'refund order offset', 'd05c2eea-df33-411d-903a-debf13cda8a1', NULL),
	(55, 'refund order offset', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(56, 'order:offset', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(57, 'offset', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(58, '2000', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(59, 're_2', 'd05c2eea-df33-411d-903a-debf13cda8a1', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36'),
	(60, 'first_address', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', NULL),
	(61, 'c1', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f'),
	(62, 'change address', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f'),
	(63, 'customer:c1', 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', 'c851f1dc-b069-5d9c-8ac4-1471011f225f'),
	(64, 'second_address', 'c963d754-b664-4a69-b49c-3234acf6ae96', NULL),
	(65, 'c1', 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2'),
	(66, 'change address', 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2'),
	(67, 'customer:c1', 'c963d754-b664-4a69-b49c-3234acf6ae96', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2'),
	(68, 'rewound', '063efb44-eb8b-42de-9f89-8f1634442925', NULL),
	(69, 'charge order rewound', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245'),
	(70, 'order:rewound', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245'),
	(71, 'rewound', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245'),
	(72, 'ch_4', '063efb44-eb8b-42de-9f89-8f1634442925', 'b1451820-f9bb-547c-9c6d-f92543fae245'),
	(73, 'rewinding', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', NULL),
	(74, 'charge order rewinding', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e'),
	(75, 'rewinding', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e'),
	(76, 'order:rewinding', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e'),
	(77, 'ch_5', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '61233964-9aef-55d1-b856-94c7e436e98e'),
	(78, 'ch_4', '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae'),
	(79, 'refund charge', '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae'),
	(80, 're_3', '063efb44-eb8b-42de-9f89-8f1634442925', 'ee8164dc-e755-59dd-9718-2694a8eae1ae'),
	(81, 'refund charge', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '10280c24-26f4-5e5e-999a-d7b3855f7277'),
	(82, 'ch_5', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', '10280c24-26f4-5e5e-999a-d7b3855f7277'),
	(83, 'unknown', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', NULL),
	(84, 'usd', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11'),
	(85, 'unknown', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11'),
	(86, 'pay out order unknown', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '758f818f-dda9-524f-9120-5678021d1d11'),
	(87, 'order:unknown', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '8335f230-9b3c-5e99-949b-68f953226373'),
	(88, 'email about order unknown', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '8335f230-9b3c-5e99-949b-68f953226373'),
	(89, 'unknown', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '8335f230-9b3c-5e99-949b-68f953226373'),
	(90, 'ada@example.com', 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', '8335f230-9b3c-5e99-949b-68f953226373'),
	(91, 'partial', '45f67330-a1f2-4ca2-9c9b-206439c45e26', NULL),
	(92, 'partial', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c'),
	(93, 'open ticket', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c'),
	(94, 'budget', 'aa583604-26a9-4822-aedc-f03d487262ca', NULL),
	(95, 'charge order budget', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098'),
	(96, 'budget', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098'),
	(97, 'order:budget', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098'),
	(98, 'budget', 'aa583604-26a9-4822-aedc-f03d487262ca', 'e1e0b889-7818-579e-83dd-26106cb79205'),
	(99, 'ship order budget', 'aa583604-26a9-4822-aedc-f03d487262ca', 'e1e0b889-7818-579e-83dd-26106cb79205'),
	(100, 'order:budget', 'aa583604-26a9-4822-aedc-f03d487262ca', 'e1e0b889-7818-579e-83dd-26106cb79205'),
	(101, 'tk_1', '45f67330-a1f2-4ca2-9c9b-206439c45e26', '1e28acce-4990-5060-be41-bb76e0c9e20c'),
	(102, 'ch_7', 'aa583604-26a9-4822-aedc-f03d487262ca', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098'),
	(103, 'question', 'a27b2747-69a4-4a75-bfa4-4a459010f377', NULL),
	(104, 'batch', 'ef472109-fad1-406c-9c0a-4b55f8114631', NULL),
	(105, 'batch_paid', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923'),
	(106, 'charge order batch_paid', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923'),
	(107, 'order:batch_paid', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923'),
	(108, 'batch_declined', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d'),
	(109, 'order:batch_declined', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d'),
	(110, 'charge order batch_declined', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d'),
	(111, 'batch_waiting', 'ef472109-fad1-406c-9c0a-4b55f8114631', '912ec0a1-f699-510c-a8ca-de5b33c84b53'),
	(112, 'order:batch_waiting', 'ef472109-fad1-406c-9c0a-4b55f8114631', '912ec0a1-f699-510c-a8ca-de5b33c84b53'),
	(113, 'charge order batch_waiting', 'ef472109-fad1-406c-9c0a-4b55f8114631', '912ec0a1-f699-510c-a8ca-de5b33c84b53'),
	(114, 'charge order batch_left_out', 'ef472109-fad1-406c-9c0a-4b55f8114631', '0efed98e-5be1-55da-9f86-4693190e4fd0'),
	(115, 'batch_left_out', 'ef472109-fad1-406c-9c0a-4b55f8114631', '0efed98e-5be1-55da-9f86-4693190e4fd0'),
	(116, 'order:batch_left_out', 'ef472109-fad1-406c-9c0a-4b55f8114631', '0efed98e-5be1-55da-9f86-4693190e4fd0'),
	(118, 'ch_9', 'ef472109-fad1-406c-9c0a-4b55f8114631', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d'),
	(119, 'staged', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', NULL),
	(120, 'staged', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865'),
	(121, 'charge order staged', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865'),
	(122, 'order:staged', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', '2c8492ff-51e0-549e-a11b-0c4dbba67865'),
	(123, 'sensitive', 'c3ea8a1a-220a-4557-8629-4341d5654522', NULL),
	(124, 'from first-secret to second-secret', 'c3ea8a1a-220a-4557-8629-4341d5654522', NULL),
	(125, 'sensitive', 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c'),
	(126, 'charge order sensitive', 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c'),
	(127, 'order:sensitive', 'c3ea8a1a-220a-4557-8629-4341d5654522', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c'),
	(128, 'evidence', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', NULL),
	(129, 'order:evidence', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(130, 'email about order evidence', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(131, 'ada@example.com', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(132, 'evidence', 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66'),
	(133, 'form', '1bd59c31-8c11-4808-b9cd-ae0defc5f990', NULL),
	(134, 'slack', '0216a017-67ca-4f77-8040-472100077388', NULL),
	(135, 'slack', '0216a017-67ca-4f77-8040-472100077388', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde'),
	(136, 'charge order slack', '0216a017-67ca-4f77-8040-472100077388', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde'),
	(137, 'order:slack', '0216a017-67ca-4f77-8040-472100077388', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde'),
	(166, 'ch_10', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c'),
	(171, 'ch_11', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80'),
	(183, 'refund charge', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '3b5b6cc5-b772-5282-87e3-7550e18ee539'),
	(184, 'ch_11', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '3b5b6cc5-b772-5282-87e3-7550e18ee539'),
	(117, 'ch_8', 'ef472109-fad1-406c-9c0a-4b55f8114631', '1c46a290-40d8-50ad-821f-3f013dcc7923'),
	(138, 'paused', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', NULL),
	(139, 'fay', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', NULL),
	(140, 'refund order paused', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', NULL),
	(141, '2000', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23'),
	(142, 'paused', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23'),
	(143, 'order:paused', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23'),
	(144, 'refund order paused', '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23'),
	(145, 'outage', '1f1fd2be-2001-444c-8907-d86a56299309', NULL),
	(146, 'outage', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(147, 'ship order outage', '1f1fd2be-2001-444c-8907-d86a56299309', '6755215d-cad9-5d31-ab8a-90ddf5ea5293'),
	(148, 'scheduled', '23ddc3cf-4b18-4d4e-a038-21d073db9714', NULL),
	(149, 'scheduled', '23ddc3cf-4b18-4d4e-a038-21d073db9714', 'b5eddf1a-caf3-5c91-b011-45854cb1df66'),
	(150, 'order:scheduled', '23ddc3cf-4b18-4d4e-a038-21d073db9714', 'b5eddf1a-caf3-5c91-b011-45854cb1df66'),
	(151, 'charge order scheduled', '23ddc3cf-4b18-4d4e-a038-21d073db9714', 'b5eddf1a-caf3-5c91-b011-45854cb1df66'),
	(152, 'declared', '427c0c9a-f256-4d3e-a261-221c5dd471eb', NULL),
	(153, 'book room', '427c0c9a-f256-4d3e-a261-221c5dd471eb', '30b2ab32-e8e0-5c7d-8d13-7a9e04b36433'),
	(154, 'blue', '427c0c9a-f256-4d3e-a261-221c5dd471eb', '30b2ab32-e8e0-5c7d-8d13-7a9e04b36433'),
	(155, 'half_approved', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', NULL),
	(156, 'charge order half_approved', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba'),
	(157, 'half_approved', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba'),
	(158, 'order:half_approved', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', '51af87a8-ec07-5665-8597-45924614abba'),
	(159, 'unclaimed', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', NULL),
	(160, 'unclaimed', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a'),
	(161, 'print label', 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', '5d6a739f-531c-50f2-8ff4-f4091238875a'),
	(162, 'accepted', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', NULL),
	(163, 'accepted', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c'),
	(164, 'charge order accepted', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c'),
	(165, 'order:accepted', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', '8006821d-d778-548e-b8c8-d40f8d21ca9c'),
	(167, 'compensating', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', NULL),
	(168, 'charge order compensating', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80'),
	(169, 'order:compensating', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80'),
	(170, 'compensating', '2304fbf1-ac80-4318-9123-8ccb3fd4badf', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80'),
	(172, 'killed', '9f1792f4-13ad-4465-b878-6351cdaf1194', NULL),
	(173, 'charge order killed', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97'),
	(174, 'order:killed', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97'),
	(175, 'killed', '9f1792f4-13ad-4465-b878-6351cdaf1194', '070a09ed-b2dc-5136-8dd5-e92850b4db97'),
	(176, 'ready', '1012dd94-f1c1-4da4-893d-df58d07e8341', NULL),
	(177, 'order:ready', '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890'),
	(178, 'charge order ready', '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890'),
	(179, 'ready', '1012dd94-f1c1-4da4-893d-df58d07e8341', '6e57d482-bb10-5323-aac1-399ea1632890'),
	(180, 'order:ready', '1012dd94-f1c1-4da4-893d-df58d07e8341', '3b0cd5ac-66f1-511b-9973-dc17ad14460a'),
	(181, 'ship order ready', '1012dd94-f1c1-4da4-893d-df58d07e8341', '3b0cd5ac-66f1-511b-9973-dc17ad14460a'),
	(182, 'ready', '1012dd94-f1c1-4da4-893d-df58d07e8341', '3b0cd5ac-66f1-511b-9973-dc17ad14460a');
INSERT INTO public.approvals_sensitivevalue VALUES
	(1, 'note', '', '', '54505910-ae68-4bb1-9bcd-73e46f372bb9'),
	(2, 'note', '', '', '110a4787-da90-4256-aa68-521ee2edd2aa'),
	(3, 'note', '', '', 'b0dd0f9a-20e4-4361-ba15-2385842b7935'),
	(4, 'note', '', '', '3eff4bd6-e626-4f96-b949-cc76325ad089'),
	(5, 'note', '', '', 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1'),
	(6, 'note', '', '', '063efb44-eb8b-42de-9f89-8f1634442925'),
	(7, 'note', '', '', '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9'),
	(8, 'note', '', '', 'aa583604-26a9-4822-aedc-f03d487262ca'),
	(9, 'note', '', '', 'ef472109-fad1-406c-9c0a-4b55f8114631'),
	(10, 'note', '', '', '4606ffea-128b-48ba-97d1-e5dddbd0f3bb'),
	(11, 'note', 'first-secret', 'first-secret', 'c3ea8a1a-220a-4557-8629-4341d5654522'),
	(12, 'note', 'second-secret', 'second-secret', 'c3ea8a1a-220a-4557-8629-4341d5654522'),
	(13, 'note', '', '', '0216a017-67ca-4f77-8040-472100077388'),
	(14, 'note', '', '', '23ddc3cf-4b18-4d4e-a038-21d073db9714'),
	(15, 'note', '', '', '125a87fa-dfc4-4441-9ca5-b28a2da60d0d'),
	(16, 'note', '', '', '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142'),
	(17, 'note', '', '', '2304fbf1-ac80-4318-9123-8ccb3fd4badf'),
	(18, 'note', '', '', '9f1792f4-13ad-4465-b878-6351cdaf1194'),
	(19, 'note', '', '', '1012dd94-f1c1-4da4-893d-df58d07e8341');
INSERT INTO public.approvals_sentchange VALUES
	(9, 'clerk', '', 'pay_out', 'USD', true, 1, 2000, '2027-01-02 06:08:52.450104+00'),
	(10, 'clerk', '', 'charge_card', 'USD', true, 1, 8400, '2027-01-02 06:08:52.529684+00'),
	(11, 'person:sam', '', 'refund_order', 'USD', true, 1, 2000, '2027-01-02 06:08:52.826105+00'),
	(12, 'clerk', '', 'change_address', '', true, 1, 0, '2027-01-02 06:08:53.048112+00'),
	(13, 'clerk', '', 'change_address', '', true, 1, 0, '2027-01-02 06:08:53.194254+00'),
	(14, 'rogue', '', 'charge_card', 'USD', true, 1, 8400, '2027-01-02 06:08:53.397842+00'),
	(15, 'rogue', '', 'charge_card', 'USD', true, 1, 8400, '2027-01-02 06:08:53.543681+00'),
	(16, 'rogue', '', 'refund_charge', 'USD', true, 1, 8400, '2027-01-02 06:09:05.105873+00'),
	(17, 'shopper', '', 'pay_out', 'USD', true, 1, 8400, '2027-01-02 06:20:16.87969+00'),
	(18, 'shopper', '', 'open_ticket', '', true, 1, 0, '2027-01-02 06:20:17.053742+00'),
	(19, 'shopper', '', 'charge_card', 'USD', true, 1, 8400, '2027-01-02 06:20:17.291641+00'),
	(20, 'treasurer', '', 'charge_card', 'USD', true, 1, 1000, '2027-01-02 06:20:17.617665+00'),
	(21, 'treasurer', '', 'charge_card', 'USD', true, 1, 1000, '2027-01-02 06:20:17.666869+00'),
	(22, 'treasurer', '', 'charge_card', 'USD', true, -1, -1000, '2027-01-02 06:20:17.666869+00'),
	(23, 'treasurer', '', 'charge_card', 'USD', false, 1, 1000, '2027-01-02 06:20:17.666869+00'),
	(24, 'clerk', '', 'ship_from_depot', '', true, 1, 0, '2027-01-02 06:20:20.546613+00'),
	(25, 'clerk', '', 'ship_from_depot', '', true, -1, 0, '2027-01-02 06:20:20.546613+00'),
	(26, 'clerk', '', 'ship_from_depot', '', true, 1, 0, '2027-01-02 06:20:22.633289+00'),
	(27, 'clerk', '', 'ship_from_depot', '', true, -1, 0, '2027-01-02 06:20:22.633289+00'),
	(28, 'clerk', '', 'ship_from_depot', '', true, 1, 0, '2027-01-02 06:20:24.865447+00'),
	(29, 'clerk', '', 'ship_from_depot', '', true, -1, 0, '2027-01-02 06:20:24.865447+00'),
	(30, 'clerk', '', 'ship_from_depot', '', true, 1, 0, '2027-01-02 06:20:27.281732+00'),
	(31, 'clerk', '', 'ship_from_depot', '', true, -1, 0, '2027-01-02 06:20:27.281732+00'),
	(32, 'clerk', '', 'ship_from_depot', '', true, 1, 0, '2027-01-02 06:20:29.903453+00'),
	(33, 'clerk', '', 'ship_from_depot', '', true, -1, 0, '2027-01-02 06:20:29.903453+00'),
	(34, 'clerk', '', 'ship_from_depot', '', true, 1, 0, '2027-01-02 06:20:32.73918+00'),
	(35, 'clerk', '', 'ship_from_depot', '', true, -1, 0, '2027-01-02 06:20:32.73918+00'),
	(36, 'clerk', '', 'ship_from_depot', '', true, 1, 0, '2027-01-02 06:20:35.756536+00'),
	(37, 'clerk', '', 'ship_from_depot', '', true, -1, 0, '2027-01-02 06:20:35.756536+00'),
	(38, 'clerk', '', 'ship_from_depot', '', true, 1, 0, '2027-01-02 06:20:38.973655+00'),
	(39, 'clerk', '', 'ship_from_depot', '', true, -1, 0, '2027-01-02 06:20:38.973655+00'),
	(40, 'shopper', '', 'charge_card', 'USD', true, 1, 8400, '2027-01-02 06:20:41.318596+00'),
	(41, 'shopper', '', 'charge_card', 'USD', true, 1, 8400, '2027-01-02 06:20:41.505055+00'),
	(42, 'shopper', '', 'charge_card', 'USD', true, 1, 8400, '2027-01-02 06:20:41.75109+00');
INSERT INTO public.approvals_senttotal VALUES
	(1, 'shopper', '', 'charge_card', 'USD', true, 2, 16800, '01:00:00', '2027-01-02 06:00:00+00'),
	(2, 'clerk', '', 'pay_out', 'USD', true, 1, 2000, '00:00:01', '2027-01-02 06:08:51+00'),
	(3, 'shopper', '', 'charge_card', 'USD', true, 2, 16800, '00:01:00', '2027-01-02 06:06:00+00'),
	(4, 'shopper', '', 'ship', '', true, 1, 0, '00:00:01', '2027-01-02 06:06:51+00'),
	(5, 'shopper', '', 'refund_charge', 'USD', true, 1, 8400, '00:01:00', '2027-01-02 06:06:00+00'),
	(6, 'shopper', '', 'refund_charge', 'USD', true, 1, 8400, '00:00:01', '2027-01-02 06:06:51+00'),
	(7, 'shopper', '', 'ship', '', false, 1, 0, '00:00:01', '2027-01-02 06:06:51+00'),
	(8, 'shopper', '', 'ship', '', false, 1, 0, '00:01:00', '2027-01-02 06:06:00+00'),
	(9, 'clerk', '', 'pay_out', 'USD', true, 1, 2000, '00:01:00', '2027-01-02 06:08:00+00'),
	(10, 'shopper', '', 'refund_charge', 'USD', true, 1, 8400, '01:00:00', '2027-01-02 06:00:00+00'),
	(11, 'shopper', '', 'ship', '', false, 1, 0, '01:00:00', '2027-01-02 06:00:00+00'),
	(12, 'clerk', '', 'pay_out', 'USD', true, 1, 2000, '01:00:00', '2027-01-02 06:00:00+00'),
	(13, 'shopper', '', 'ship', '', true, 1, 0, '00:01:00', '2027-01-02 06:06:00+00'),
	(14, 'shopper', '', 'ship', '', true, 1, 0, '01:00:00', '2027-01-02 06:00:00+00'),
	(15, 'shopper', '', 'charge_card', 'USD', true, 2, 16800, '00:00:01', '2027-01-02 06:06:51+00');
INSERT INTO public.approvals_sharedchore VALUES
	('2027-01-02 06:08:54.081873+00', NULL, 'add up what was sent');
INSERT INTO public.approvals_signinlink VALUES
	(1, '0f1b5baab165e1caa6cdab2f5d266c3b9795590eeb2d2671f4a0cd2d41d51b3e', '2027-01-09 06:20:18.564363+00', 8);
INSERT INTO public.approvals_slackaccount VALUES
	(1, 'T1', 'UOLGA', 'olga.in.slack', '2027-01-02 06:20:19.934447+00', 1);
INSERT INTO public.approvals_slackcard VALUES
	('5fe8d347-3d73-4576-8929-8144bbba2762', 'chat', 'C1', '1700000000.000010', '8ed6dfc263e305058232fa5672c93511d837b24efa61b0bf011f0dac0cce59b5', '0216a017-67ca-4f77-8040-472100077388', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde');
INSERT INTO public.approvals_slackoffer VALUES
	(2, 'T1', 'UNINA', 'nina.in.slack', '0fc204f262e63808e9fc07d9509c895fbef7fcf5c91ce74c6f24238a64046a7b', '2027-01-02 06:35:18.910167+00');
INSERT INTO public.approvals_statement VALUES
	(3, '\x4368617267652049442c416d6f756e742c43757272656e63792c5374617475730a63685f312c38342e30302c5553442c736574746c65640a63685f322c38342e30302c5553442c736574746c65640a63685f332c38342e30302c5553442c736574746c65640a63685f342c38342e30302c5553442c736574746c65640a63685f352c38342e30302c5553442c736574746c65640a63685f362c352e30302c5553442c736574746c6564');
INSERT INTO public.approvals_step VALUES
	('eae7782e-b489-5ddc-9172-9c4e26c95a5c', 'ship', 1, 'ship', '2027-01-02 06:06:50.930058+00', 'eae7782e-b489-5ddc-9172-9c4e26c95a5c', 'shop', false, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Ship order completed', '', '{"order_id": "completed"}', '{"order_id": "completed"}', false, '8d3b5b7811e34cfad6172ead87a73331aa52d5554fde3e14312e601c34848b01', NULL, '', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports shipped', '2027-01-02 06:06:51.243311+00', true, 1, '[]', '[]', '[]', NULL, NULL, '2027-01-02 06:06:51.148718+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:06:51.177589+00', '2027-01-02 06:06:51.177589+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:07:06.177589+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'shipped', '{"shipment_id": "sh_1"}', '[]', '{"id": "sh_1", "ref": "eae7782e-b489-5ddc-9172-9c4e26c95a5c", "status": "shipped", "order_id": "completed", "created_at": "2027-01-02T06:06:51.229178+00:00", "idempotency_key": "eae7782e-b489-5ddc-9172-9c4e26c95a5c"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:06:51.243311+00', '', true, false, false, false, false, '', '', false, 5, '2027-01-02 06:06:51.243311+00', '[]', NULL, 'shopper', 2, NULL, NULL, '54505910-ae68-4bb1-9bcd-73e46f372bb9', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('85f1b114-bb46-5c0c-b33a-cc3e370117d6', 'refund', 0, 'refund_order', '2027-01-02 06:06:51.752877+00', '85f1b114-bb46-5c0c-b33a-cc3e370117d6', 'shop', true, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Refund order marked_done', '', '{"amount": 8400, "currency": "USD", "order_id": "marked_done"}', '{"amount": 8400, "currency": "USD", "order_id": "marked_done"}', false, '8bd8c434acf30da02afb4f0a3d828f0d9784512cdc429d9f17d9a1cda28c5183', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'cancelled', 'The run ended before this step was sent.', '2027-01-02 06:06:51.794831+00', true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[]', '2027-01-02 06:06:51.752877+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', true, false, false, false, false, '', '', false, 2, '2027-01-02 06:06:51.794831+00', '[]', NULL, 'shopper', 2, NULL, NULL, '9bcd8b02-0975-479f-8182-e56cddf54fc1', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '["charge_card"]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('8342f5c4-d80c-53f8-b47b-73ca5dbd7995', 'charge', 0, 'charge_card', '2027-01-02 06:06:51.841976+00', '8342f5c4-d80c-53f8-b47b-73ca5dbd7995', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order expired', '', '{"amount": 8400, "currency": "USD", "order_id": "expired"}', '{"amount": 8400, "currency": "USD", "order_id": "expired"}', false, 'e4557d7e3aeb64d0d8a2d9d1a470cddf268c4230aea16c49700a5c0f12861690', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'expired', 'Nobody decided before the deadline.', '2027-01-02 06:07:51.851892+00', true, 1, '["expiring"]', '[{"kind": "rule", "rule": "expiring", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "The rule expiring asks for approval.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[]', '2027-01-02 06:06:51.841976+00', '2027-01-02 06:07:51.841976+00', NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', true, false, false, false, false, '', '', false, 2, '2027-01-02 06:07:51.851892+00', '[]', NULL, 'shopper', 2, NULL, NULL, '3eff4bd6-e626-4f96-b949-cc76325ad089', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('b545e48a-c3b9-5cad-8add-cd9e816d0480', 'payout', 0, 'pay_out', '2027-01-02 06:08:51.902185+00', 'b545e48a-c3b9-5cad-8add-cd9e816d0480', 'shop', true, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Pay out order old_identity', '', '{"amount": 2000, "currency": "USD", "order_id": "old_identity"}', '{"amount": 2000, "currency": "USD", "order_id": "old_identity"}', false, 'a7fffee09ee1ebe1b88aee3b7e4d31f260829f5080fd338d8bbdd255f2e35124', 2000, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports paid', '2027-01-02 06:08:52.044908+00', true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:08:51.902185+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:08:51.968661+00', '2027-01-02 06:08:51.968661+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:06.968661+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'paid', '{"payout_id": "po_1"}', '[]', '{"id": "po_1", "ref": "b545e48a-c3b9-5cad-8add-cd9e816d0480", "amount": 2000, "status": "paid", "currency": "USD", "order_id": "old_identity", "created_at": "2027-01-02T06:08:51.999682+00:00", "idempotency_key": null}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:08:52.044908+00', '', true, false, false, false, false, '', '', false, 3, '2027-01-02 06:08:52.044908+00', '[]', NULL, 'clerk', 2, NULL, NULL, 'fc3a104a-e21e-4017-b908-6c3617a1676b', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', 'charge', 0, 'charge_card', '2027-01-02 06:08:52.488611+00', 'a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order offset', '', '{"amount": 8400, "currency": "USD", "order_id": "offset"}', '{"amount": 8400, "currency": "USD", "order_id": "offset"}', false, 'af785ca22ed44b9331025272af273b709f7534e3baab15ca5be3ee4ce2c2a8c2', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports settled', '2027-01-02 06:08:52.556984+00', true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:08:52.488611+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:08:52.529684+00', '2027-01-02 06:08:52.529684+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:07.529684+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'settled', '{"charge_id": "ch_3"}', '[]', '{"id": "ch_3", "ref": "a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a", "amount": 8400, "status": "settled", "currency": "USD", "order_id": "offset", "created_at": "2027-01-02T06:08:52.544016+00:00", "idempotency_key": "a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a"}', NULL, NULL, '[]', '{}', NULL, '2027-01-02 06:08:52.69619+00', '2027-01-02 06:08:52.777365+00', 'The provider reports that it succeeded.', true, false, false, false, false, '', '', false, 6, '2027-01-02 06:08:52.800916+00', '[]', NULL, 'clerk', 3, NULL, NULL, 'fbc9472d-d410-4783-bbc3-2cc4ec8e76b1', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('61233964-9aef-55d1-b856-94c7e436e98e', 'charge', 0, 'charge_card', '2027-01-02 06:08:53.494662+00', '61233964-9aef-55d1-b856-94c7e436e98e', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order rewinding', '', '{"amount": 8400, "currency": "USD", "order_id": "rewinding"}', '{"amount": 8400, "currency": "USD", "order_id": "rewinding"}', false, '02648b736bdd3d57b40d11af084e38f4ba62fa06fabda6afc2b8f87dca4d73b3', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports settled', '2027-01-02 06:08:53.571647+00', true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:08:53.494662+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:08:53.543681+00', '2027-01-02 06:08:53.543681+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:08.543681+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'settled', '{"charge_id": "ch_5"}', '[]', '{"id": "ch_5", "ref": "61233964-9aef-55d1-b856-94c7e436e98e", "amount": 8400, "status": "settled", "currency": "USD", "order_id": "rewinding", "created_at": "2027-01-02T06:08:53.564684+00:00", "idempotency_key": "61233964-9aef-55d1-b856-94c7e436e98e"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:08:53.571647+00', '', true, false, false, true, false, '', '', false, 4, '2027-01-02 06:09:05.165127+00', '[]', NULL, 'rogue', 3, NULL, NULL, '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', 'reached', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('8335f230-9b3c-5e99-949b-68f953226373', 'email', 1, 'send_email', '2027-01-02 06:20:16.757318+00', '8335f230-9b3c-5e99-949b-68f953226373', 'mail', true, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Email about order unknown', '', '{"to": "ada@example.com", "body": "Thank you.", "subject": "Your receipt", "order_id": "unknown"}', '{"to": "ada@example.com", "body": "Thank you.", "subject": "Your receipt", "order_id": "unknown"}', false, '4b434d639e3fd7ff1d5420f180ed43821d26b67f19b73685fa08df57ef4756a0', NULL, '', '', '["ada@example.com"]', NULL, '[]', '[]', '', 'waiting', '', NULL, true, 1, '[]', '[]', '[]', NULL, NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 1, '2027-01-02 06:20:16.757318+00', '[]', NULL, 'shopper', 3, NULL, NULL, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('599b777e-57c1-5004-942d-0799b0459f19', 'charge', 0, 'charge_card', '2027-01-02 06:06:50.930058+00', '599b777e-57c1-5004-942d-0799b0459f19', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order completed', '', '{"amount": 8400, "currency": "USD", "order_id": "completed"}', '{"amount": 8400, "currency": "USD", "order_id": "completed"}', false, '1308162e12a3704e2babca8d37ac4b70618d18fc2f027be239442bf2da618b01', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports settled', '2027-01-02 06:06:51.148718+00', true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:06:50.930058+00', NULL, '2027-01-02 06:06:51.038324+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:06:51.064132+00', '2027-01-02 06:06:51.064132+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:07:06.064132+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'settled', '{"charge_id": "ch_1"}', '[]', '{"id": "ch_1", "ref": "599b777e-57c1-5004-942d-0799b0459f19", "amount": 8400, "status": "settled", "currency": "USD", "order_id": "completed", "created_at": "2027-01-02T06:06:51.111997+00:00", "idempotency_key": "599b777e-57c1-5004-942d-0799b0459f19"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:06:51.148718+00', '', true, false, false, false, false, '', '', false, 5, '2027-01-02 06:06:51.243311+00', '[]', NULL, 'shopper', 2, NULL, NULL, '54505910-ae68-4bb1-9bcd-73e46f372bb9', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('58bcf8cd-df19-5464-a05d-76a82bf922be', 'ship', 1, 'ship', '2027-01-02 06:06:51.282689+00', '58bcf8cd-df19-5464-a05d-76a82bf922be', 'shop', false, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Ship order compensated', '', '{"order_id": "compensated"}', '{"order_id": "compensated"}', false, '491a7f6545239b79a83b58c505c5ca82f37764f6822ff495f28a8270324b1a19', NULL, '', '', '[]', NULL, '[]', '[]', '', 'failed', 'The provider reports declined', '2027-01-02 06:06:51.45671+00', true, 1, '[]', '[]', '[]', NULL, NULL, '2027-01-02 06:06:51.421158+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:06:51.431179+00', '2027-01-02 06:06:51.431179+00', '[]', 1, 1, 1, 1, false, '2027-01-02 06:07:06.431179+00', NULL, '[]', '[]', false, false, 'failed', true, false, false, NULL, '', '', 'declined', '{"shipment_id": "sh_2"}', '[]', '{"id": "sh_2", "ref": "58bcf8cd-df19-5464-a05d-76a82bf922be", "status": "declined", "order_id": "compensated", "created_at": "2027-01-02T06:06:51.449065+00:00", "idempotency_key": "58bcf8cd-df19-5464-a05d-76a82bf922be"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:06:51.45671+00', '', true, false, false, false, false, '', '', false, 5, '2027-01-02 06:06:51.490652+00', '[]', NULL, 'shopper', 2, NULL, NULL, '110a4787-da90-4256-aa68-521ee2edd2aa', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('7eee472f-ec20-58c1-bccf-61574af0db2b', 'payout', 0, 'pay_out', '2027-01-02 06:08:52.386891+00', '7eee472f-ec20-58c1-bccf-61574af0db2b', 'shop', true, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Pay out order new_identity', '', '{"amount": 2000, "currency": "USD", "order_id": "new_identity"}', '{"amount": 2000, "currency": "USD", "order_id": "new_identity"}', false, '5e7d4c3c89ca1e1538ca3f21a091943eab55c1f609d8ac655e44f9200b5d174e', 2000, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports paid', '2027-01-02 06:08:52.471928+00', true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:08:52.386891+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:08:52.450104+00', '2027-01-02 06:08:52.450104+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:07.450104+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'paid', '{"payout_id": "po_2"}', '[]', '{"id": "po_2", "ref": "7eee472f-ec20-58c1-bccf-61574af0db2b", "amount": 2000, "status": "paid", "currency": "USD", "order_id": "new_identity", "created_at": "2027-01-02T06:08:52.460210+00:00", "idempotency_key": null}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:08:52.471928+00', '', true, false, false, false, false, '', '', false, 3, '2027-01-02 06:08:52.471928+00', '[]', NULL, 'clerk', 3, NULL, NULL, 'ce15cc5a-1127-4f01-ab52-a05114bb9fe4', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('c095cc74-eb6e-57cc-92b5-0d2f230cad36', 'refund_order', 0, 'refund_order', '2027-01-02 06:08:52.720316+00', 'c095cc74-eb6e-57cc-92b5-0d2f230cad36', 'shop', true, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Refund order offset', 'A chipped glass.', '{"amount": 2000, "currency": "USD", "order_id": "offset"}', '{"amount": 2000, "currency": "USD", "order_id": "offset"}', false, '49f91782bee9b72eaf9421f90f2a36a60e1724ea8f2818e6e8c8d837aad8f94e', 2000, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports refunded', '2027-01-02 06:08:52.888082+00', true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:08:52.720316+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:08:52.826105+00', '2027-01-02 06:08:52.826105+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:07.826105+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'refunded', '{"refund_id": "re_2"}', '[]', '{"id": "re_2", "ref": "c095cc74-eb6e-57cc-92b5-0d2f230cad36", "amount": 2000, "status": "refunded", "currency": "USD", "order_id": "offset", "created_at": "2027-01-02T06:08:52.879572+00:00", "idempotency_key": "c095cc74-eb6e-57cc-92b5-0d2f230cad36"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:08:52.888082+00', '', true, false, false, false, false, '', '', false, 3, '2027-01-02 06:08:52.888082+00', '[]', NULL, 'person:sam', 3, NULL, NULL, 'd05c2eea-df33-411d-903a-debf13cda8a1', NULL, false, '', '', NULL, NULL, '["a4c8e9ff-17f8-54ad-9a22-24a2352d6c9a"]', NULL, NULL, NULL, '["charge_card"]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('c851f1dc-b069-5d9c-8ac4-1471011f225f', 'address', 0, 'change_address', '2027-01-02 06:08:52.917778+00', 'c851f1dc-b069-5d9c-8ac4-1471011f225f', 'shop', false, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Change address', '', '{"address": "1 Old Lane", "customer_id": "c1"}', '{"address": "1 Old Lane", "customer_id": "c1"}', false, '9eb5ee1df2904344d883933af2d3df631d1f04b90081871b76484263c8d0c30d', NULL, '', '', '[]', NULL, '[]', '[]', '', 'succeeded', '201 Created', '2027-01-02 06:08:53.076762+00', true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:08:52.917778+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:08:53.048112+00', '2027-01-02 06:08:53.048112+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:08.048112+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', '', '{}', '[]', '{"id": "ac_1", "ref": "c851f1dc-b069-5d9c-8ac4-1471011f225f", "status": "changed", "address": "1 Old Lane", "created_at": "2027-01-02T06:08:53.073302+00:00", "customer_id": "c1", "idempotency_key": "c851f1dc-b069-5d9c-8ac4-1471011f225f"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:08:53.076762+00', '', true, false, false, false, false, '', '', false, 4, '2027-01-02 06:08:53.076762+00', '[]', NULL, 'clerk', 3, NULL, NULL, 'b4d2ccd6-3c2b-42e5-ad6d-515bdfbed226', NULL, true, '', '', NULL, '{"saw": {"id": "c1", "address": "1 Market Street, Springfield"}, "name": "Before", "detail": "", "passed": true, "trouble": null, "for_staff": false}', '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('3ccad99f-8330-5c52-89b7-a292160ad8d6', 'charge', 0, 'charge_card', '2027-01-02 06:06:51.282689+00', '3ccad99f-8330-5c52-89b7-a292160ad8d6', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order compensated', '', '{"amount": 8400, "currency": "USD", "order_id": "compensated"}', '{"amount": 8400, "currency": "USD", "order_id": "compensated"}', false, '34ba2634922d8f77f7b721eca75575481731d4a3b4989033f0ea6185c3384207', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'compensated', 'Undone by step undo:charge.', '2027-01-02 06:06:51.567333+00', true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:06:51.282689+00', NULL, '2027-01-02 06:06:51.341037+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:06:51.388515+00', '2027-01-02 06:06:51.388515+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:07:06.388515+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'settled', '{"charge_id": "ch_2"}', '[]', '{"id": "ch_2", "ref": "3ccad99f-8330-5c52-89b7-a292160ad8d6", "amount": 8400, "status": "settled", "currency": "USD", "order_id": "compensated", "created_at": "2027-01-02T06:06:51.415494+00:00", "idempotency_key": "3ccad99f-8330-5c52-89b7-a292160ad8d6"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:06:51.421158+00', '', true, false, false, false, false, 'succeeded', '', false, 6, '2027-01-02 06:06:51.567333+00', '[]', NULL, 'shopper', 2, NULL, NULL, '110a4787-da90-4256-aa68-521ee2edd2aa', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('dfe4d34b-c9fe-5042-996c-f05bb122376a', 'undo:charge', 2, 'refund_charge', '2027-01-02 06:06:51.45671+00', 'dfe4d34b-c9fe-5042-996c-f05bb122376a', 'shop', true, false, true, '[]', '[]', 'undo', 'rollback', 'charge', '', 'Refund charge', '', '{"amount": 8400, "currency": "USD", "charge_id": "ch_2"}', '{"amount": 8400, "currency": "USD", "charge_id": "ch_2"}', false, '8d18dcc10036a1c8ba5e0561c5f643ea428a0791d8fe7eb9a4b2c3b364204d9a', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports refunded', '2027-01-02 06:06:51.567333+00', false, 1, '[]', '[]', '[]', NULL, NULL, '2027-01-02 06:06:51.45671+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:06:51.490652+00', '2027-01-02 06:06:51.490652+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:07:06.490652+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'refunded', '{"refund_id": "re_1"}', '[]', '{"id": "re_1", "ref": "dfe4d34b-c9fe-5042-996c-f05bb122376a", "amount": 8400, "status": "refunded", "currency": "USD", "order_id": "compensated", "charge_id": "ch_2", "created_at": "2027-01-02T06:06:51.543052+00:00", "idempotency_key": "dfe4d34b-c9fe-5042-996c-f05bb122376a"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:06:51.567333+00', '', true, false, false, false, false, '', '', false, 6, '2027-01-02 06:06:51.567333+00', '[]', NULL, 'shopper', 2, NULL, NULL, '110a4787-da90-4256-aa68-521ee2edd2aa', NULL, false, '', '', NULL, NULL, '["3ccad99f-8330-5c52-89b7-a292160ad8d6"]', NULL, NULL, NULL, '["charge_card"]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('ab10145f-efd9-597c-b5cd-b21c1c715309', 'charge', 0, 'charge_card', '2027-01-02 06:06:51.623248+00', 'ab10145f-efd9-597c-b5cd-b21c1c715309', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order rejected', '', '{"amount": 8400, "currency": "USD", "order_id": "rejected"}', '{"amount": 8400, "currency": "USD", "order_id": "rejected"}', false, 'd44832ff595c71638723080e1b27d21b4ec3db9887baf6fd87fbfbdb72b1a2d7', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'rejected', 'Not this one.', '2027-01-02 06:06:51.708662+00', true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "reject", "on_behalf_of": ""}]', '2027-01-02 06:06:51.623248+00', NULL, NULL, 'person', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', true, false, false, false, false, '', '', false, 2, '2027-01-02 06:06:51.708662+00', '[]', NULL, 'shopper', 2, NULL, NULL, 'b0dd0f9a-20e4-4361-ba15-2385842b7935', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('21f31d71-ccd4-5bed-8c44-9902fa670533', 'ship', 1, 'ship', '2027-01-02 06:06:51.623248+00', '21f31d71-ccd4-5bed-8c44-9902fa670533', 'shop', false, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Ship order rejected', '', '{"order_id": "rejected"}', '{"order_id": "rejected"}', false, '970be7d36403e4028b56c762a621b0f988c372458b875075d01638bfac74bebf', NULL, '', '', '[]', NULL, '[]', '[]', '', 'cancelled', 'Called off by the run''s rollback.', '2027-01-02 06:06:51.708662+00', true, 1, '[]', '[]', '[]', NULL, NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', true, false, false, false, false, '', '', false, 2, '2027-01-02 06:06:51.708662+00', '[]', NULL, 'shopper', 2, NULL, NULL, 'b0dd0f9a-20e4-4361-ba15-2385842b7935', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('adc27f0f-ccb1-529b-ad5b-e380a07418d2', 'address', 0, 'change_address', '2027-01-02 06:08:53.095462+00', 'adc27f0f-ccb1-529b-ad5b-e380a07418d2', 'shop', false, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Change address', '', '{"address": "2 New Road", "customer_id": "c1"}', '{"address": "2 New Road", "customer_id": "c1"}', false, '9eb5ee1df2904344d883933af2d3df631d1f04b90081871b76484263c8d0c30d', NULL, '', '', '[]', NULL, '[]', '[]', '', 'succeeded', '201 Created', '2027-01-02 06:08:53.229721+00', true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:08:53.095462+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:08:53.194254+00', '2027-01-02 06:08:53.194254+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:08.194254+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', '', '{}', '[]', '{"id": "ac_2", "ref": "adc27f0f-ccb1-529b-ad5b-e380a07418d2", "status": "changed", "address": "2 New Road", "created_at": "2027-01-02T06:08:53.226180+00:00", "customer_id": "c1", "idempotency_key": "adc27f0f-ccb1-529b-ad5b-e380a07418d2"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:08:53.229721+00', '', true, false, false, false, false, '', '', false, 4, '2027-01-02 06:08:53.229721+00', '[]', NULL, 'clerk', 3, NULL, NULL, 'c963d754-b664-4a69-b49c-3234acf6ae96', NULL, true, '', '', NULL, '{"saw": {"id": "c1", "address": "1 Old Lane"}, "name": "Before", "detail": "", "passed": true, "trouble": null, "for_staff": false}', '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('ee8164dc-e755-59dd-9718-2694a8eae1ae', 'undo:charge', 1, 'refund_charge', '2027-01-02 06:09:05.091004+00', 'ee8164dc-e755-59dd-9718-2694a8eae1ae', 'shop', true, false, true, '[]', '[]', 'undo', 'rewind', 'charge', '', 'Refund charge', 'Rewind 1: The prompt was wrong.', '{"amount": 8400, "currency": "USD", "charge_id": "ch_4"}', '{"amount": 8400, "currency": "USD", "charge_id": "ch_4"}', false, '812fd5f5e680663d754e6feba52d907c7edb721a9c83df48b4f6f24942ff914f', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports refunded', '2027-01-02 06:09:05.135291+00', false, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:09:05.095584+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:09:05.105873+00', '2027-01-02 06:09:05.105873+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:20.105873+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'refunded', '{"refund_id": "re_3"}', '[]', '{"id": "re_3", "ref": "ee8164dc-e755-59dd-9718-2694a8eae1ae", "amount": 8400, "status": "refunded", "currency": "USD", "order_id": "rewound", "charge_id": "ch_4", "created_at": "2027-01-02T06:09:05.126144+00:00", "idempotency_key": "ee8164dc-e755-59dd-9718-2694a8eae1ae"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:09:05.135291+00', '', true, false, false, false, false, '', '', false, 5, '2027-01-02 06:09:05.135291+00', '[]', NULL, 'rogue', 3, NULL, NULL, '063efb44-eb8b-42de-9f89-8f1634442925', NULL, false, '', '', NULL, NULL, '["b1451820-f9bb-547c-9c6d-f92543fae245"]', NULL, NULL, NULL, '["charge_card"]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('b1451820-f9bb-547c-9c6d-f92543fae245', 'charge', 0, 'charge_card', '2027-01-02 06:08:53.316477+00', 'b1451820-f9bb-547c-9c6d-f92543fae245', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order rewound', '', '{"amount": 8400, "currency": "USD", "order_id": "rewound"}', '{"amount": 8400, "currency": "USD", "order_id": "rewound"}', false, '974357b7d30b5816e9faa64ddf5e5d1d63e5aad7bd8dd4a0e6b9e6aa7c7434a4', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'compensated', 'Undone by step undo:charge.', '2027-01-02 06:09:05.135291+00', true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:08:53.316477+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:08:53.397842+00', '2027-01-02 06:08:53.397842+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:09:08.397842+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'settled', '{"charge_id": "ch_4"}', '[]', '{"id": "ch_4", "ref": "b1451820-f9bb-547c-9c6d-f92543fae245", "amount": 8400, "status": "settled", "currency": "USD", "order_id": "rewound", "created_at": "2027-01-02T06:08:53.446379+00:00", "idempotency_key": "b1451820-f9bb-547c-9c6d-f92543fae245"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:08:53.46006+00', '', true, false, false, true, false, 'succeeded', '', false, 5, '2027-01-02 06:09:05.135291+00', '[]', NULL, 'rogue', 3, NULL, NULL, '063efb44-eb8b-42de-9f89-8f1634442925', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', 'reached', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('10280c24-26f4-5e5e-999a-d7b3855f7277', 'undo:charge', 1, 'refund_charge', '2027-01-02 06:09:05.150406+00', '10280c24-26f4-5e5e-999a-d7b3855f7277', 'shop', true, false, true, '[]', '[]', 'undo', 'rewind', 'charge', '', 'Refund charge', 'Rewind 1: The prompt was wrong.', '{"amount": 8400, "currency": "USD", "charge_id": "ch_5"}', '{"amount": 8400, "currency": "USD", "charge_id": "ch_5"}', false, 'a340d51aec7ed3672f7ad6fcebf56bdb90c9c81da347b5087d42a1ecb6a5299a', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'needs_approval', '', NULL, false, 1, '["routine", "undos"]', '[{"kind": "rule", "rule": "undos", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "The rule undos asks for approval.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[]', '2027-01-02 06:09:05.165127+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 4, '2027-01-02 06:09:05.165127+00', '[]', NULL, 'rogue', 3, NULL, NULL, '6771b4de-aa7d-4cf2-b3e5-3abd6bd535d9', NULL, false, '', '', NULL, NULL, '["61233964-9aef-55d1-b856-94c7e436e98e"]', NULL, NULL, NULL, '["charge_card"]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('1e28acce-4990-5060-be41-bb76e0c9e20c', 'ticket', 0, 'open_ticket', '2027-01-02 06:20:16.982838+00', '1e28acce-4990-5060-be41-bb76e0c9e20c', 'shop', true, true, true, '[]', '[]', 'forward', 'agent', '', '', 'Open ticket', '', '{"order_id": "partial"}', '{"order_id": "partial"}', false, '56c46aab7cdf7a102750ae508e32214f04f4fabf09fce83525397d3d70e2f7d4', NULL, '', '', '[]', NULL, '[]', '[]', '', 'partial', 'The ticket was created, but the customer could not be notified.', '2027-01-02 06:20:17.110905+00', true, 1, '[]', '[]', '[]', NULL, NULL, '2027-01-02 06:20:16.982838+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:20:17.053742+00', '2027-01-02 06:20:17.053742+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:20:32.053742+00', NULL, '[]', '[]', false, true, 'partial', false, false, false, NULL, '', '', 'open', '{"ticket_id": "tk_1"}', '[]', '{"id": "tk_1", "ref": "1e28acce-4990-5060-be41-bb76e0c9e20c", "error": {"code": "notification_failed", "message": "The ticket was created, but the customer could not be notified."}, "status": "open", "notified": false, "order_id": "partial", "created_at": "2027-01-02T06:20:17.105081+00:00", "idempotency_key": "1e28acce-4990-5060-be41-bb76e0c9e20c"}', '["ticket"]', '["notification"]', '[]', '{}', NULL, NULL, '2027-01-02 06:20:17.110905+00', '', false, false, false, false, false, '', 'partial', false, 3, '2027-01-02 06:20:17.110905+00', '[]', NULL, 'shopper', 3, NULL, NULL, '45f67330-a1f2-4ca2-9c9b-206439c45e26', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('e1e0b889-7818-579e-83dd-26106cb79205', 'ship', 1, 'ship', '2027-01-02 06:20:17.018472+00', 'e1e0b889-7818-579e-83dd-26106cb79205', 'shop', false, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Ship order budget', '', '{"order_id": "budget"}', '{"order_id": "budget"}', false, 'add334b06d365c5723578a531d6e644513c5aa132bbd57a763b65e4cf5e1cb0f', NULL, '', '', '[]', NULL, '[]', '[]', 'Step ship is beyond the budget of 1 step.', 'waiting', '', NULL, true, 1, '[]', '[]', '[]', NULL, NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 4, '2027-01-02 06:20:17.323442+00', '[]', NULL, 'shopper', 3, NULL, NULL, 'aa583604-26a9-4822-aedc-f03d487262ca', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('1c46a290-40d8-50ad-821f-3f013dcc7923', 'paid', 0, 'charge_card', '2027-01-02 06:20:17.454471+00', '1c46a290-40d8-50ad-821f-3f013dcc7923', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order batch_paid', '', '{"amount": 1000, "currency": "USD", "order_id": "batch_paid"}', '{"amount": 1000, "currency": "USD", "order_id": "batch_paid"}', false, '91f809dd1d31f8322936270d258dde0808fa44021c6a2ec057b1660ed194e282', 1000, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports settled', '2027-01-02 06:20:17.659666+00', true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "finance", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "fay", "groups": ["finance", "role:manager", "role:manager:finance"], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:17.454471+00', NULL, '2027-01-02 06:20:17.564716+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:20:17.617665+00', '2027-01-02 06:20:17.617665+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:20:32.617665+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'settled', '{"charge_id": "ch_8"}', '[]', '{"id": "ch_8", "ref": "1c46a290-40d8-50ad-821f-3f013dcc7923", "amount": 1000, "status": "settled", "currency": "USD", "order_id": "batch_paid", "created_at": "2027-01-02T06:20:17.653116+00:00", "idempotency_key": "1c46a290-40d8-50ad-821f-3f013dcc7923"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:20:17.659666+00', '', false, false, false, false, false, '', '', false, 4, '2027-01-02 06:20:17.666869+00', '["finance"]', NULL, 'treasurer', 3, NULL, NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 1, NULL, NULL, 'finance', '[]'),
	('758f818f-dda9-524f-9120-5678021d1d11', 'payout', 0, 'pay_out', '2027-01-02 06:20:16.757318+00', '758f818f-dda9-524f-9120-5678021d1d11', 'shop', true, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Pay out order unknown', '', '{"amount": 8400, "currency": "USD", "order_id": "unknown"}', '{"amount": 8400, "currency": "USD", "order_id": "unknown"}', false, 'ec5f9163f97015aae176e3656f28fcd1206303c16f5c1dae5f4265b66ce7a02b', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'unknown', 'No reply: Server disconnected without sending a response. It is not sent again, because the provider has no idempotency keys. The action has no lookup that could tell.', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:16.757318+00', NULL, '2027-01-02 06:20:16.854214+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:20:16.87969+00', '2027-01-02 06:20:16.87969+00', '[]', 1, 1, 1, 1, false, '2027-01-02 06:20:31.87969+00', NULL, '[]', '[]', true, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', 'unknown', false, 4, '2027-01-02 06:20:16.928661+00', '[]', NULL, 'shopper', 3, NULL, NULL, 'bfa9232d-f6a1-4973-8c41-6dad92a3b94e', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('cfd1f0da-c43c-5eb2-a40a-d071608d5098', 'charge', 0, 'charge_card', '2027-01-02 06:20:17.018472+00', 'cfd1f0da-c43c-5eb2-a40a-d071608d5098', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order budget', '', '{"amount": 8400, "currency": "USD", "order_id": "budget"}', '{"amount": 8400, "currency": "USD", "order_id": "budget"}', false, '7145b08d5babd89c6beb1aef79c39becdd6590f1f19f0fef590ff357c47aaa8f', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports settled', '2027-01-02 06:20:17.323442+00', true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:17.018472+00', NULL, '2027-01-02 06:20:17.258246+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:20:17.291641+00', '2027-01-02 06:20:17.291641+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:20:32.291641+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'settled', '{"charge_id": "ch_7"}', '[]', '{"id": "ch_7", "ref": "cfd1f0da-c43c-5eb2-a40a-d071608d5098", "amount": 8400, "status": "settled", "currency": "USD", "order_id": "budget", "created_at": "2027-01-02T06:20:17.313887+00:00", "idempotency_key": "cfd1f0da-c43c-5eb2-a40a-d071608d5098"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:20:17.323442+00', '', false, false, false, false, false, '', '', false, 4, '2027-01-02 06:20:17.323442+00', '[]', NULL, 'shopper', 3, NULL, NULL, 'aa583604-26a9-4822-aedc-f03d487262ca', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('48b9dfa3-13a4-5dba-bc52-9301ebbf2c23', 'refund_order', 0, 'refund_order', '2027-01-02 06:20:20.287928+00', '48b9dfa3-13a4-5dba-bc52-9301ebbf2c23', 'shop', true, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Refund order paused', 'A chipped glass.', '{"amount": 2000, "currency": "USD", "order_id": "paused"}', '{"amount": 2000, "currency": "USD", "order_id": "paused"}', false, 'd0601c5b1f26d5cdbf3d9df8ca727d8da6ee32149b7ac980a4e371f28cd5ae84', 2000, 'USD', '', '[]', NULL, '[]', '[]', '', 'ready', 'fay has paused the agent person:fay in the team finance. Until it is checked.', NULL, true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:20:20.287928+00', '', '[]', NULL, NULL, NULL, 'pause', false, '2027-01-02 06:20:50.526462+00', NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 3, '2027-01-02 06:20:35.526462+00', '[]', NULL, 'person:fay', 3, NULL, NULL, '97ce63e2-9aed-4d8d-a41e-128be0dc3e91', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '["charge_card"]', '', '[]', '', false, 0, NULL, NULL, 'finance', '[]'),
	('6755215d-cad9-5d31-ab8a-90ddf5ea5293', 'ship', 0, 'ship_from_depot', '2027-01-02 06:20:20.427529+00', '6755215d-cad9-5d31-ab8a-90ddf5ea5293', 'depot', false, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Ship order outage', '', '{"order_id": "outage"}', '{"order_id": "outage"}', false, '4bb2ef441ad36f8a550b2a18bc0c540f8f052e9d205bcd558e5389a007ecbaf6', NULL, '', '', '[]', NULL, '[]', '[]', '', 'ready', 'The connection depot is held: it cannot be reached (Could not connect: Connection refused). Its steps wait for up to 1h, and then start to fail.', NULL, true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:20:20.427529+00', '', '[]', NULL, NULL, NULL, 'connection', false, '2027-01-02 06:20:42.373655+00', NULL, NULL, '[]', 8, 0, 0, 0, false, '2027-01-02 06:21:13.973655+00', NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 25, '2027-01-02 06:20:39.032449+00', '[]', NULL, 'clerk', 3, NULL, NULL, '1f1fd2be-2001-444c-8907-d86a56299309', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('b5eddf1a-caf3-5c91-b011-45854cb1df66', 'charge', 0, 'charge_card', '2027-01-02 06:20:40.72048+00', 'b5eddf1a-caf3-5c91-b011-45854cb1df66', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order scheduled', '', '{"amount": 8400, "currency": "USD", "order_id": "scheduled"}', '{"amount": 8400, "currency": "USD", "order_id": "scheduled"}', false, 'd31c2f21c9f8fd828550112ad0314e5ca7eabc9113e44f6b8a9a77958ee00708', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'ready', '', NULL, true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:20:40.72048+00', '', '[]', NULL, NULL, NULL, 'clock', false, '2027-01-02 06:25:40.707337+00', NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 1, '2027-01-02 06:20:40.72048+00', '[]', NULL, 'clerk', 3, NULL, NULL, '23ddc3cf-4b18-4d4e-a038-21d073db9714', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, '2027-01-02 06:25:40.707337+00', '2027-01-02 06:25:40.707337+00', '', '[]'),
	('30b2ab32-e8e0-5c7d-8d13-7a9e04b36433', 'book', 0, 'book_room', '2027-01-02 06:20:40.863868+00', '30b2ab32-e8e0-5c7d-8d13-7a9e04b36433', '', true, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Book room', '', '{"room": "Blue"}', '{"room": "Blue"}', false, '971c2b9cba99f534a1251c8d9f34dd4ded8388dbab1cf30c370435d22f863233', NULL, '', '', '[]', NULL, '[]', '[]', '', 'ready', '', NULL, true, 1, '["routine"]', '[]', '[]', NULL, NULL, '2027-01-02 06:20:40.863868+00', '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, '2027-01-02 07:20:40.863868+00', '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 1, '2027-01-02 06:20:40.863868+00', '[]', NULL, 'clerk', NULL, 1, NULL, '427c0c9a-f256-4d3e-a261-221c5dd471eb', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('51af87a8-ec07-5665-8597-45924614abba', 'charge', 0, 'charge_card', '2027-01-02 06:20:40.954639+00', '51af87a8-ec07-5665-8597-45924614abba', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order half_approved', '', '{"amount": 250000, "currency": "USD", "order_id": "half_approved"}', '{"amount": 250000, "currency": "USD", "order_id": "half_approved"}', false, '7cd87e9da32245a6f595d9f32d797036156d8c121fcfd80d8b242b67488091f0', 250000, 'USD', '', '[]', NULL, '[]', '[]', '', 'needs_approval', '', NULL, true, 1, '["two"]', '[{"kind": "rule", "rule": "two", "step": "", "team": "", "about": "", "count": 2, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "The rule two asks for approval.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:40.954639+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 2, '2027-01-02 06:20:41.016601+00', '[]', NULL, 'shopper', 3, NULL, NULL, '125a87fa-dfc4-4441-9ca5-b28a2da60d0d', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('912ec0a1-f699-510c-a8ca-de5b33c84b53', 'waiting', 2, 'charge_card', '2027-01-02 06:20:17.454471+00', '912ec0a1-f699-510c-a8ca-de5b33c84b53', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order batch_waiting', '', '{"amount": 1000, "currency": "USD", "order_id": "batch_waiting"}', '{"amount": 1000, "currency": "USD", "order_id": "batch_waiting"}', false, '1e125e8ac0db0fd315da9d74d4cf0213d85cef1b6597582f993dda16348a483f', 1000, 'USD', '', '[]', NULL, '[]', '[]', '', 'needs_approval', '', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "finance", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[]', '2027-01-02 06:20:17.454471+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 1, '2027-01-02 06:20:17.454471+00', '["finance"]', NULL, 'treasurer', 3, NULL, NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 3, NULL, NULL, 'finance', '[]'),
	('0efed98e-5be1-55da-9f86-4693190e4fd0', 'left_out', 3, 'charge_card', '2027-01-02 06:20:17.454471+00', '0efed98e-5be1-55da-9f86-4693190e4fd0', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order batch_left_out', '', '{"amount": 1000, "currency": "USD", "order_id": "batch_left_out"}', '{"amount": 1000, "currency": "USD", "order_id": "batch_left_out"}', false, '3cfda9bfa85d706f4837daf645c81f0b893c77c266da3c9c8a0ff7f9663ffe31', 1000, 'USD', '', '[]', NULL, '[]', '[]', '', 'needs_approval', '', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "finance", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[]', '2027-01-02 06:20:17.454471+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 1, '2027-01-02 06:20:17.454471+00', '["finance"]', NULL, 'treasurer', 3, NULL, NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 4, NULL, NULL, 'finance', '[]'),
	('fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'declined', 1, 'charge_card', '2027-01-02 06:20:17.454471+00', 'fc10907a-2d1b-58a0-a1bb-ae962b885c6d', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order batch_declined', '', '{"amount": 1000, "currency": "USD", "order_id": "batch_declined"}', '{"amount": 1000, "currency": "USD", "order_id": "batch_declined"}', false, '54932ad861e17bc41f4ecbaa656b6d944ae26497f1cc600ce741c6f03e6bdfae', 1000, 'USD', '', '[]', NULL, '[]', '[]', '', 'failed', 'The provider reports declined', '2027-01-02 06:20:17.710809+00', true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "finance", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "fay", "groups": ["finance", "role:manager", "role:manager:finance"], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:17.454471+00', NULL, '2027-01-02 06:20:17.564716+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:20:17.666869+00', '2027-01-02 06:20:17.666869+00', '[]', 1, 1, 1, 1, false, '2027-01-02 06:20:32.666869+00', NULL, '[]', '[]', false, false, 'failed', true, false, false, NULL, '', '', 'declined', '{"charge_id": "ch_9"}', '[]', '{"id": "ch_9", "ref": "fc10907a-2d1b-58a0-a1bb-ae962b885c6d", "amount": 1000, "status": "declined", "currency": "USD", "order_id": "batch_declined", "created_at": "2027-01-02T06:20:17.698120+00:00", "idempotency_key": "fc10907a-2d1b-58a0-a1bb-ae962b885c6d"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:20:17.710809+00', '', true, false, false, false, false, '', 'failed', false, 5, '2027-01-02 06:20:17.710809+00', '["finance"]', NULL, 'treasurer', 3, NULL, NULL, 'ef472109-fad1-406c-9c0a-4b55f8114631', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 2, NULL, NULL, 'finance', '[]'),
	('2c8492ff-51e0-549e-a11b-0c4dbba67865', 'charge', 0, 'charge_card', '2027-01-02 06:20:18.021361+00', '2c8492ff-51e0-549e-a11b-0c4dbba67865', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order staged', '', '{"amount": 8400, "currency": "USD", "order_id": "staged"}', '{"amount": 8400, "currency": "USD", "order_id": "staged"}', false, '930af12b88d16904ff26bbc4f4ce9b2cb1b9ae0cd87e459784a6a3fa833aed67', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'needs_approval', '', NULL, true, 1, '["large"]', '[{"kind": "rule", "rule": "large", "step": "", "team": "", "about": "", "count": 1, "group": "leads", "stage": 1, "waits": false, "passed": true, "reason": "The rule large asks for approval.", "run_id": "", "stages": 2, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}, {"kind": "rule", "rule": "large", "step": "", "team": "", "about": "", "count": 1, "group": "finance", "stage": 2, "waits": false, "passed": false, "reason": "In stage 2, the rule large asks finance.", "run_id": "", "stages": 2, "problem": "", "turn_at": "2027-01-02T06:20:18.141440Z", "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "lee", "groups": ["leads"], "stages": [["large", 1]], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:18.021361+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 2, '2027-01-02 06:20:18.14144+00', '["finance"]', NULL, 'shopper', 3, NULL, NULL, '4606ffea-128b-48ba-97d1-e5dddbd0f3bb', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('8bf0ca5a-93a6-5210-a059-86ddf73eb61c', 'charge', 0, 'charge_card', '2027-01-02 06:20:18.211908+00', '8bf0ca5a-93a6-5210-a059-86ddf73eb61c', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order sensitive', '', '{"note": "second-secret", "amount": 8400, "currency": "USD", "order_id": "sensitive"}', '{"note": "first-secret", "amount": 8400, "currency": "USD", "order_id": "sensitive"}', true, '18200964cdf00bd3810203f7c831514547c6b44af362b67e0cd451e4b64d1efe', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'needs_approval', '', NULL, true, 2, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[]', '2027-01-02 06:20:18.211908+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 2, '2027-01-02 06:20:18.258188+00', '[]', NULL, 'shopper', 3, NULL, NULL, 'c3ea8a1a-220a-4557-8629-4341d5654522', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('e49106bf-3bf0-50e9-8e3b-552baa6fec66', 'email', 0, 'send_email', '2027-01-02 06:20:18.390574+00', 'e49106bf-3bf0-50e9-8e3b-552baa6fec66', 'mail', true, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Email about order evidence', '', '{"to": "ada@example.com", "body": "Thank you.", "files": ["file_3d32d3faf6d8d4527ba21e2a8dec8b04"], "subject": "Your receipt", "order_id": "evidence"}', '{"to": "ada@example.com", "body": "Thank you.", "files": ["file_3d32d3faf6d8d4527ba21e2a8dec8b04"], "subject": "Your receipt", "order_id": "evidence"}', false, 'e4d2b7cf4d1ae7c1f176d3dfef117dedaa29e27cd91b6fa1295ee107298e9dcb', NULL, '', '', '["ada@example.com"]', NULL, '[]', '[]', '', 'needs_approval', '', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[]', '2027-01-02 06:20:18.390574+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 3, '2027-01-02 06:20:18.390574+00', '[]', NULL, 'shopper', 3, NULL, NULL, 'b0c5256a-1c25-49fb-aa52-37ac2725dae1', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[{"url": null, "file": "file_3d32d3faf6d8d4527ba21e2a8dec8b04", "text": null, "title": "Invoice"}, {"url": null, "file": null, "text": "Send it.", "title": "Ticket"}]'),
	('bd33fafc-7b44-5fb4-9248-8b4657b1dcde', 'charge', 0, 'charge_card', '2027-01-02 06:20:18.604501+00', 'bd33fafc-7b44-5fb4-9248-8b4657b1dcde', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order slack', '', '{"amount": 8400, "currency": "USD", "order_id": "slack"}', '{"amount": 8400, "currency": "USD", "order_id": "slack"}', false, '5512465ebee5fa94658d0bffa9af9911cbb1a2501a63af376d985b1a9a425bf9', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'needs_approval', '', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[]', '2027-01-02 06:20:18.604501+00', NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 1, '2027-01-02 06:20:18.604501+00', '[]', NULL, 'helper', 3, NULL, NULL, '0216a017-67ca-4f77-8040-472100077388', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('3b5b6cc5-b772-5282-87e3-7550e18ee539', 'undo:charge', 1, 'refund_charge', '2027-01-02 06:20:41.858519+00', '3b5b6cc5-b772-5282-87e3-7550e18ee539', 'shop', true, false, true, '[]', '[]', 'undo', 'rollback', 'charge', '', 'Refund charge', '', '{"amount": 8400, "currency": "USD", "charge_id": "ch_11"}', '{"amount": 8400, "currency": "USD", "charge_id": "ch_11"}', false, 'ba66aff2946c4539a1b852090a40d830f716e38aa8a3f441a001fa943159855f', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'ready', '', NULL, false, 1, '[]', '[]', '[]', NULL, NULL, '2027-01-02 06:20:41.858519+00', '', '[]', NULL, NULL, NULL, '', false, '2027-01-02 06:20:41.858519+00', NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 5, '2027-01-02 06:20:41.858519+00', '[]', NULL, 'shopper', 3, NULL, NULL, '2304fbf1-ac80-4318-9123-8ccb3fd4badf', NULL, false, '', '', NULL, NULL, '["9d60218e-e592-5f0b-b4b6-8b48f71c0b80"]', NULL, NULL, NULL, '["charge_card"]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('5d6a739f-531c-50f2-8ff4-f4091238875a', 'label', 0, 'print_label', '2027-01-02 06:20:41.062123+00', '5d6a739f-531c-50f2-8ff4-f4091238875a', '', true, false, false, '[]', '[]', 'forward', 'agent', '', '', 'Print label', '', '{"order_id": "unclaimed"}', '{"order_id": "unclaimed"}', false, 'a95653f863e0b108c5409beb639406cee4b401bb74fc2e62ec2bab20635c9658', NULL, '', '', '[]', NULL, '[]', '[]', '', 'ready', '', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:41.062123+00', NULL, '2027-01-02 06:20:41.132147+00', '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, '2027-01-02 07:20:41.132147+00', '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 2, '2027-01-02 06:20:41.132147+00', '[]', NULL, 'shopper', 3, NULL, NULL, 'e4f4d71a-dead-498c-8985-69e1a1d75bdd', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('9d60218e-e592-5f0b-b4b6-8b48f71c0b80', 'charge', 0, 'charge_card', '2027-01-02 06:20:41.394898+00', '9d60218e-e592-5f0b-b4b6-8b48f71c0b80', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order compensating', '', '{"amount": 8400, "currency": "USD", "order_id": "compensating"}', '{"amount": 8400, "currency": "USD", "order_id": "compensating"}', false, '3a2c29caed4848c039251608b4da7fa6be1a3feaa24675519560c0d50c191d52', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'succeeded', 'The provider reports settled', '2027-01-02 06:20:41.552378+00', true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:41.394898+00', NULL, '2027-01-02 06:20:41.454242+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:20:41.505055+00', '2027-01-02 06:20:41.505055+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:20:56.505055+00', NULL, '[]', '[]', false, true, 'succeeded', false, false, false, NULL, '', '', 'settled', '{"charge_id": "ch_11"}', '[]', '{"id": "ch_11", "ref": "9d60218e-e592-5f0b-b4b6-8b48f71c0b80", "amount": 8400, "status": "settled", "currency": "USD", "order_id": "compensating", "created_at": "2027-01-02T06:20:41.530940+00:00", "idempotency_key": "9d60218e-e592-5f0b-b4b6-8b48f71c0b80"}', NULL, NULL, '[]', '{}', NULL, NULL, '2027-01-02 06:20:41.552378+00', '', true, false, false, false, false, '', '', false, 4, '2027-01-02 06:20:41.552378+00', '[]', NULL, 'shopper', 3, NULL, NULL, '2304fbf1-ac80-4318-9123-8ccb3fd4badf', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('8006821d-d778-548e-b8c8-d40f8d21ca9c', 'charge', 0, 'charge_card', '2027-01-02 06:20:41.185962+00', '8006821d-d778-548e-b8c8-d40f8d21ca9c', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order accepted', '', '{"amount": 8400, "currency": "USD", "order_id": "accepted"}', '{"amount": 8400, "currency": "USD", "order_id": "accepted"}', false, '5c67a561474dd07cf1a0cd66978655c770b76e81f5b4aa9efa888cf60e9a091f', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'accepted', '', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:41.185962+00', NULL, '2027-01-02 06:20:41.27827+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:20:41.318596+00', '2027-01-02 06:20:41.318596+00', '[]', 1, 1, 1, 0, false, '2027-01-02 06:20:56.318596+00', NULL, '[]', '[]', false, true, '', false, false, false, NULL, '', '', 'pending', '{"charge_id": "ch_10"}', '[]', '{"id": "ch_10", "ref": "8006821d-d778-548e-b8c8-d40f8d21ca9c", "amount": 8400, "status": "pending", "currency": "USD", "order_id": "accepted", "created_at": "2027-01-02T06:20:41.331526+00:00", "idempotency_key": "8006821d-d778-548e-b8c8-d40f8d21ca9c"}', NULL, NULL, '[]', '{"observe": "2027-01-02T06:20:41.703356Z"}', '2027-01-02 06:30:41.351776+00', '2027-01-02 06:20:41.351776+00', '2027-01-02 06:20:41.580063+00', 'The provider has it, with no final outcome yet.', false, false, false, false, false, '', '', false, 7, '2027-01-02 06:20:41.603356+00', '[]', NULL, 'shopper', 3, NULL, NULL, '0d0b10c3-1dec-4a8f-80a7-d45f6cf72142', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('3b0cd5ac-66f1-511b-9973-dc17ad14460a', 'ship', 1, 'ship', '2027-01-02 06:20:41.653169+00', '3b0cd5ac-66f1-511b-9973-dc17ad14460a', 'shop', false, false, true, '[]', '[]', 'forward', 'agent', '', '', 'Ship order ready', '', '{"order_id": "ready"}', '{"order_id": "ready"}', false, 'eba6804d2db6388ab1d3d20669668903d0d8f76d060e15bcf206449a4953093b', NULL, '', '', '[]', NULL, '[]', '[]', '', 'waiting', '', NULL, true, 1, '[]', '[]', '[]', NULL, NULL, NULL, '', '[]', NULL, NULL, NULL, '', false, NULL, NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 1, '2027-01-02 06:20:41.653169+00', '[]', NULL, 'shopper', 3, NULL, NULL, '1012dd94-f1c1-4da4-893d-df58d07e8341', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('6e57d482-bb10-5323-aac1-399ea1632890', 'charge', 0, 'charge_card', '2027-01-02 06:20:41.653169+00', '6e57d482-bb10-5323-aac1-399ea1632890', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order ready', '', '{"amount": 8400, "currency": "USD", "order_id": "ready"}', '{"amount": 8400, "currency": "USD", "order_id": "ready"}', false, '6f22495c49a5390acbaa1264946fe40229d089bd6905bcf6dff4ffdda0ffef25', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'ready', '', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:41.653169+00', NULL, '2027-01-02 06:20:41.800294+00', '', '[]', NULL, NULL, NULL, '', false, '2027-01-02 06:20:41.800294+00', NULL, NULL, '[]', 0, 0, 0, 0, false, NULL, NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 2, '2027-01-02 06:20:41.800294+00', '[]', NULL, 'shopper', 3, NULL, NULL, '1012dd94-f1c1-4da4-893d-df58d07e8341', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]'),
	('070a09ed-b2dc-5136-8dd5-e92850b4db97', 'charge', 0, 'charge_card', '2027-01-02 06:20:41.630032+00', '070a09ed-b2dc-5136-8dd5-e92850b4db97', 'shop', false, false, true, '["note"]', '[]', 'forward', 'agent', '', '', 'Charge order killed', '', '{"amount": 8400, "currency": "USD", "order_id": "killed"}', '{"amount": 8400, "currency": "USD", "order_id": "killed"}', false, '5f3a81dd8f7409050bdaad6b5645fa7f9ca486414b11c9c28a12093a9370d150', 8400, 'USD', '', '[]', NULL, '[]', '[]', '', 'running', '', NULL, true, 1, '[]', '[{"kind": "default", "rule": "", "step": "", "team": "", "about": "", "count": 1, "group": "", "stage": 0, "waits": false, "passed": false, "reason": "This action needs approval, and no rule allows it.", "run_id": "", "stages": 0, "problem": "", "turn_at": null, "other_team": "", "handed_over": false, "fresh_sign_in": null, "hand_over_after": null, "hand_over_group": ""}]', '[{"by": "olga", "groups": [], "stages": [], "uses_up": [], "decision": "approve", "on_behalf_of": ""}]', '2027-01-02 06:20:41.630032+00', NULL, '2027-01-02 06:20:41.714874+00', '', '[]', NULL, NULL, NULL, '', false, NULL, '2027-01-02 06:20:41.75109+00', '2027-01-02 06:20:41.75109+00', '[]', 1, 1, 1, 0, true, '2027-01-02 06:20:56.75109+00', NULL, '[]', '[]', false, false, '', false, false, false, NULL, '', '', '', '{}', '[]', NULL, NULL, NULL, '[]', '{}', NULL, NULL, NULL, '', false, false, false, false, false, '', '', false, 3, '2027-01-02 06:20:41.75109+00', '[]', NULL, 'shopper', 3, NULL, NULL, '9f1792f4-13ad-4465-b878-6351cdaf1194', NULL, false, '', '', NULL, NULL, '[]', NULL, NULL, NULL, '[]', '', '[]', '', false, 0, NULL, NULL, '', '[]');
INSERT INTO public.approvals_tally VALUES
	(1, 'settled', 'open_ticket', 'partial', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(2, 'open', 'charge_card', 'ready', 'USD', 2, 16800, '1 day', '2027-01-02 00:00:00+00', ''),
	(3, 'open', 'charge_card', 'pending', 'USD', 2, 16800, '1 day', '2027-01-02 00:00:00+00', ''),
	(4, 'wait', '', '0', '', 3, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(5, 'open', 'ship_from_depot', 'ready', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(6, 'ended', '', 'marked_done', '', 1, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(7, 'rule', 'two', 'approve', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(8, 'open', 'pay_out', 'unknown', 'USD', 1, 8400, '1 day', '2027-01-02 00:00:00+00', ''),
	(9, 'open', 'refund_order', 'ready', 'USD', 1, 2000, '00:15:00', '2027-01-02 06:15:00+00', '*'),
	(10, 'no_rule', 'print_label', 'approve', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(11, 'no_rule', 'pay_out', 'approve', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(12, 'no_rule', 'pay_out', 'approve', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(13, 'open', 'charge_card', 'needs_approval', 'USD', 4, 275200, '1 day', '2027-01-02 00:00:00+00', ''),
	(14, 'open', 'send_email', 'needs_approval', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(15, 'open', 'refund_order', 'ready', 'USD', 1, 2000, '00:15:00', '2027-01-02 06:15:00+00', 'finance'),
	(16, 'broken', 'open_ticket', 'escalated', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(17, 'settled', 'charge_card', 'succeeded', 'USD', 1, 1000, '1 day', '2027-01-02 00:00:00+00', '*'),
	(18, 'reviewer', 'fay', 'approve', '', 2, 0, '00:15:00', '2027-01-02 06:15:00+00', 'finance'),
	(19, 'reviewer', 'olga', 'reject', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(20, 'reviewer', 'fay', 'approve', '', 2, 0, '00:15:00', '2027-01-02 06:15:00+00', '*'),
	(21, 'open', 'ship_from_depot', 'ready', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(22, 'settled', 'refund_order', 'succeeded', 'USD', 1, 2000, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(23, 'no_rule', 'charge_card', 'approve', '', 2, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(24, 'no_rule', 'charge_card', 'reject', '', 1, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(25, 'open', 'refund_charge', 'needs_approval', 'USD', 1, 8400, '1 day', '2027-01-02 00:00:00+00', ''),
	(26, 'no_rule', 'charge_card', 'approve', '', 2, 0, '00:15:00', '2027-01-02 06:15:00+00', 'finance'),
	(27, 'reviewer', 'fay', 'approve', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', 'finance'),
	(28, 'open', 'pay_out', 'unknown', 'USD', 1, 8400, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(29, 'no_rule', 'charge_card', 'approve', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', 'finance'),
	(30, 'reviewer', 'olga', 'approve', '', 8, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(31, 'open', 'charge_card', 'needs_approval', 'USD', 2, 2000, '1 day', '2027-01-02 00:00:00+00', 'finance'),
	(32, 'reviewer', 'olga', 'approve', '', 2, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(33, 'wait', '', '0', '', 9, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(34, 'ended', '', 'cancelled', '', 2, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(35, 'no_rule', 'charge_card', 'edit', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(36, 'open', 'refund_charge', 'needs_approval', 'USD', 1, 8400, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(37, 'reviewer', 'olga', 'approve', '', 10, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(38, 'no_rule', 'charge_card', 'approve', '', 5, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(39, 'broken', 'charge_card', 'stopped_on_budget', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(40, 'rule', 'large', 'approve', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(41, 'open', 'refund_order', 'ready', 'USD', 1, 2000, '1 day', '2027-01-02 00:00:00+00', 'finance'),
	(42, 'open', 'print_label', 'ready', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(43, 'reviewer', 'olga', 'reject', '', 1, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(44, 'reviewer', 'fay', 'approve', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', '*'),
	(45, 'wait', '', '0', '', 2, 0, '00:15:00', '2027-01-02 06:15:00+00', '*'),
	(46, 'ended', '', 'compensated', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(47, 'settled', 'charge_card', 'compensated', 'USD', 2, 16800, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(48, 'no_rule', 'charge_card', 'edit', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(49, 'reviewer', 'olga', 'edit', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(50, 'broken', 'pay_out', 'escalated', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(51, 'broken', 'pay_out', 'escalated', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(52, 'open', 'charge_card', 'needs_approval', 'USD', 2, 2000, '00:15:00', '2027-01-02 06:15:00+00', '*'),
	(53, 'rule', 'large', 'approve', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(54, 'open', 'charge_card', 'needs_approval', 'USD', 4, 275200, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(55, 'settled', 'refund_charge', 'succeeded', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(56, 'settled', 'change_address', 'succeeded', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(57, 'no_rule', 'charge_card', 'approve', '', 7, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(58, 'reviewer', 'olga', 'edit', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(59, 'open', 'charge_card', 'ready', 'USD', 2, 16800, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(60, 'settled', 'charge_card', 'failed', 'USD', 1, 1000, '1 day', '2027-01-02 00:00:00+00', 'finance'),
	(61, 'settled', 'charge_card', 'compensated', 'USD', 2, 16800, '1 day', '2027-01-02 00:00:00+00', ''),
	(62, 'settled', 'charge_card', 'succeeded', 'USD', 1, 1000, '00:15:00', '2027-01-02 06:15:00+00', '*'),
	(63, 'no_rule', 'charge_card', 'approve', '', 2, 0, '00:15:00', '2027-01-02 06:15:00+00', '*'),
	(64, 'settled', 'ship', 'succeeded', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(65, 'settled', 'ship', 'failed', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(66, 'settled', 'pay_out', 'succeeded', 'USD', 2, 4000, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(67, 'no_rule', 'charge_card', 'approve', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', '*'),
	(68, 'open', 'refund_charge', 'ready', 'USD', 1, 8400, '1 day', '2027-01-02 00:00:00+00', ''),
	(69, 'open', 'charge_card', 'pending', 'USD', 2, 16800, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(70, 'open', 'print_label', 'ready', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(71, 'open', 'refund_charge', 'ready', 'USD', 1, 8400, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(72, 'ended', '', 'cancelled', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(73, 'wait', '', '0', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', '*'),
	(74, 'wait', '', '0', '', 2, 0, '1 day', '2027-01-02 00:00:00+00', 'finance'),
	(75, 'settled', 'charge_card', 'succeeded', 'USD', 2, 16800, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(76, 'settled', 'charge_card', 'succeeded', 'USD', 5, 42000, '1 day', '2027-01-02 00:00:00+00', ''),
	(77, 'settled', 'refund_order', 'succeeded', 'USD', 1, 2000, '1 day', '2027-01-02 00:00:00+00', ''),
	(78, 'ended', '', 'completed', '', 7, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(79, 'settled', 'charge_card', 'failed', 'USD', 1, 1000, '00:15:00', '2027-01-02 06:15:00+00', 'finance'),
	(80, 'settled', 'charge_card', 'succeeded', 'USD', 1, 1000, '00:15:00', '2027-01-02 06:15:00+00', 'finance'),
	(81, 'broken', 'charge_card', 'stopped_on_budget', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(82, 'settled', 'charge_card', 'succeeded', 'USD', 1, 1000, '1 day', '2027-01-02 00:00:00+00', 'finance'),
	(83, 'settled', 'charge_card', 'failed', 'USD', 1, 1000, '00:15:00', '2027-01-02 06:15:00+00', '*'),
	(84, 'settled', 'ship', 'succeeded', '', 1, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(85, 'reviewer', 'lee', 'approve', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(86, 'settled', 'charge_card', 'failed', 'USD', 1, 1000, '1 day', '2027-01-02 00:00:00+00', '*'),
	(87, 'settled', 'ship', 'failed', '', 1, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(88, 'no_rule', 'print_label', 'approve', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(89, 'settled', 'change_address', 'succeeded', '', 2, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(90, 'open', 'charge_card', 'needs_approval', 'USD', 2, 2000, '00:15:00', '2027-01-02 06:15:00+00', 'finance'),
	(91, 'open', 'book_room', 'ready', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(92, 'settled', 'pay_out', 'succeeded', 'USD', 2, 4000, '1 day', '2027-01-02 00:00:00+00', ''),
	(93, 'broken', 'open_ticket', 'escalated', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(94, 'no_rule', 'charge_card', 'reject', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(95, 'rule', 'two', 'approve', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(96, 'settled', 'open_ticket', 'partial', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(97, 'wait', '', '0', '', 2, 0, '00:15:00', '2027-01-02 06:15:00+00', 'finance'),
	(98, 'ended', '', 'marked_done', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(99, 'open', 'charge_card', 'needs_approval', 'USD', 2, 2000, '1 day', '2027-01-02 00:00:00+00', '*'),
	(100, 'ended', '', 'compensated', '', 2, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(101, 'open', 'book_room', 'ready', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', ''),
	(102, 'open', 'send_email', 'needs_approval', '', 1, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(103, 'settled', 'charge_card', 'succeeded', 'USD', 3, 25200, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(104, 'settled', 'refund_charge', 'succeeded', '', 2, 0, '00:15:00', '2027-01-02 06:00:00+00', ''),
	(105, 'ended', '', 'completed', '', 7, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(106, 'open', 'refund_order', 'ready', 'USD', 1, 2000, '1 day', '2027-01-02 00:00:00+00', '*'),
	(107, 'wait', '', '0', '', 12, 0, '1 day', '2027-01-02 00:00:00+00', ''),
	(108, 'reviewer', 'lee', 'approve', '', 1, 0, '00:15:00', '2027-01-02 06:15:00+00', '');
INSERT INTO public.approvals_tallycursor VALUES
	(1, 0, '[]', '2027-01-02 06:20:42.055523+00');
INSERT INTO public.approvals_user VALUES
	(2, 'md5$yCwClOWyjd7Srk58qqvEhV$c12ceb1d8feb3c0d8e0c2ceb156fa0cd', NULL, 'sam', 'sam@example.com', true, '["support"]', '[]', '', '', '', 0, '2027-01-02 06:06:49.037007+00', NULL, NULL, NULL, NULL, NULL),
	(3, 'md5$FH40dbbfo6vZoQyaVgRZwb$29990af752f2c0dfc035dbe4ad2e8bf6', NULL, 'mia', 'mia@example.com', true, '["manager"]', '[]', '', '', '', 0, '2027-01-02 06:06:49.050017+00', NULL, NULL, NULL, NULL, NULL),
	(5, 'md5$raLNqIIRhqnVThO9MmnJRN$69dbc2cfcf2ea0c93b9aca40843779dc', NULL, 'lee', 'lee@example.com', true, '["operator"]', '["leads"]', '', '', '', 0, '2027-01-02 06:06:49.248527+00', NULL, NULL, NULL, NULL, NULL),
	(6, 'md5$G6QWhXXt4lFTLzsPVFUhLH$4fe963b48b5574032b87c2840282f0b4', NULL, 'ida', 'ida@example.com', true, '["auditor", "manager"]', '[]', '', '', '', 0, '2027-01-02 06:06:49.266052+00', NULL, NULL, NULL, NULL, NULL),
	(7, 'md5$v61od7sjQUbAdwpK0CkcZC$f41a8821d3f7b32c3dfc25988027cbea', NULL, 'nina', 'nina@example.com', true, '["operator"]', '[]', '', '', '', 0, '2027-01-02 06:06:49.274856+00', NULL, NULL, NULL, NULL, NULL),
	(8, 'md5$Y3kqdVeaCQnQBQKE9VWH5C$281cedae2af8d598de62d6c7e1cb765d', NULL, 'vic', 'vic@example.com', true, '["viewer"]', '[]', '', '', '', 0, '2027-01-02 06:06:49.283838+00', NULL, NULL, NULL, NULL, NULL),
	(4, 'md5$V6vPAonfsjVvRRFj9OODwB$a2e2a7f094d31d913a27162dc1a1538c', '2027-01-02 06:20:17.850771+00', 'fay', 'fay@example.com', true, '["manager", "support"]', '["finance"]', '', '', '', 0, '2027-01-02 06:06:49.199909+00', '2027-01-02 06:20:18.186591+00', '2027-01-02', '2027-01-08', NULL, 7),
	(1, 'md5$xoBBLeeVsJ0Swzd3aPXazN$9cbe7fe29ed46f7d65bad75e27bb39b6', '2027-01-02 06:20:18.973497+00', 'olga', 'olga@example.com', true, '["operator"]', '[]', '', '', '', 0, '2027-01-02 06:06:48.988866+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.auth_permission VALUES
	(1, 'Can add agent', 1, 'add_agent'),
	(2, 'Can change agent', 1, 'change_agent'),
	(3, 'Can delete agent', 1, 'delete_agent'),
	(4, 'Can view agent', 1, 'view_agent'),
	(5, 'Can add attempt', 2, 'add_attempt'),
	(6, 'Can change attempt', 2, 'change_attempt'),
	(7, 'Can delete attempt', 2, 'delete_attempt'),
	(8, 'Can view attempt', 2, 'view_attempt'),
	(9, 'Can add catalog version', 3, 'add_catalogversion'),
	(10, 'Can change catalog version', 3, 'change_catalogversion'),
	(11, 'Can delete catalog version', 3, 'delete_catalogversion'),
	(12, 'Can view catalog version', 3, 'view_catalogversion'),
	(13, 'Can add channel state', 4, 'add_channelstate'),
	(14, 'Can change channel state', 4, 'change_channelstate'),
	(15, 'Can delete channel state', 4, 'delete_channelstate'),
	(16, 'Can view channel state', 4, 'view_channelstate'),
	(17, 'Can add counted', 5, 'add_counted'),
	(18, 'Can change counted', 5, 'change_counted'),
	(19, 'Can delete counted', 5, 'delete_counted'),
	(20, 'Can view counted', 5, 'view_counted'),
	(21, 'Can add decision', 6, 'add_decision'),
	(22, 'Can change decision', 6, 'change_decision'),
	(23, 'Can delete decision', 6, 'delete_decision'),
	(24, 'Can view decision', 6, 'view_decision'),
	(25, 'Can add declaration', 7, 'add_declaration'),
	(26, 'Can change declaration', 7, 'change_declaration'),
	(27, 'Can delete declaration', 7, 'delete_declaration'),
	(28, 'Can view declaration', 7, 'view_declaration'),
	(29, 'Can add delivery', 8, 'add_delivery'),
	(30, 'Can change delivery', 8, 'change_delivery'),
	(31, 'Can delete delivery', 8, 'delete_delivery'),
	(32, 'Can view delivery', 8, 'view_delivery'),
	(33, 'Can add escalation', 9, 'add_escalation'),
	(34, 'Can change escalation', 9, 'change_escalation'),
	(35, 'Can delete escalation', 9, 'delete_escalation'),
	(36, 'Can view escalation', 9, 'view_escalation'),
	(37, 'Can add event', 10, 'add_event'),
	(38, 'Can change event', 10, 'change_event'),
	(39, 'Can delete event', 10, 'delete_event'),
	(40, 'Can view event', 10, 'view_event'),
	(41, 'Can add pause', 11, 'add_pause'),
	(42, 'Can change pause', 11, 'change_pause'),
	(43, 'Can delete pause', 11, 'delete_pause'),
	(44, 'Can view pause', 11, 'view_pause'),
	(45, 'Can add reminder', 12, 'add_reminder'),
	(46, 'Can change reminder', 12, 'change_reminder'),
	(47, 'Can delete reminder', 12, 'delete_reminder'),
	(48, 'Can view reminder', 12, 'view_reminder'),
	(49, 'Can add run', 13, 'add_run'),
	(50, 'Can change run', 13, 'change_run'),
	(51, 'Can delete run', 13, 'delete_run'),
	(52, 'Can view run', 13, 'view_run'),
	(53, 'Can add search term', 14, 'add_searchterm'),
	(54, 'Can change search term', 14, 'change_searchterm'),
	(55, 'Can delete search term', 14, 'delete_searchterm'),
	(56, 'Can view search term', 14, 'view_searchterm'),
	(57, 'Can add sign in counter', 15, 'add_signincounter'),
	(58, 'Can change sign in counter', 15, 'change_signincounter'),
	(59, 'Can delete sign in counter', 15, 'delete_signincounter'),
	(60, 'Can view sign in counter', 15, 'view_signincounter'),
	(61, 'Can add sign in link', 16, 'add_signinlink'),
	(62, 'Can change sign in link', 16, 'change_signinlink'),
	(63, 'Can delete sign in link', 16, 'delete_signinlink'),
	(64, 'Can view sign in link', 16, 'view_signinlink'),
	(65, 'Can add step', 17, 'add_step'),
	(66, 'Can change step', 17, 'change_step'),
	(67, 'Can delete step', 17, 'delete_step'),
	(68, 'Can view step', 17, 'view_step'),
	(69, 'Can add tally', 18, 'add_tally'),
	(70, 'Can change tally', 18, 'change_tally'),
	(71, 'Can delete tally', 18, 'delete_tally'),
	(72, 'Can view tally', 18, 'view_tally'),
	(73, 'Can add tally cursor', 19, 'add_tallycursor'),
	(74, 'Can change tally cursor', 19, 'change_tallycursor'),
	(75, 'Can delete tally cursor', 19, 'delete_tallycursor'),
	(76, 'Can view tally cursor', 19, 'view_tallycursor'),
	(77, 'Can add worker heartbeat', 20, 'add_workerheartbeat'),
	(78, 'Can change worker heartbeat', 20, 'change_workerheartbeat'),
	(79, 'Can delete worker heartbeat', 20, 'delete_workerheartbeat'),
	(80, 'Can view worker heartbeat', 20, 'view_workerheartbeat'),
	(81, 'Can add user', 21, 'add_user'),
	(82, 'Can change user', 21, 'change_user'),
	(83, 'Can delete user', 21, 'delete_user'),
	(84, 'Can view user', 21, 'view_user'),
	(85, 'Can add api key', 22, 'add_apikey'),
	(86, 'Can change api key', 22, 'change_apikey'),
	(87, 'Can delete api key', 22, 'delete_apikey'),
	(88, 'Can view api key', 22, 'view_apikey'),
	(89, 'Can add callback', 23, 'add_callback'),
	(90, 'Can change callback', 23, 'change_callback'),
	(91, 'Can delete callback', 23, 'delete_callback'),
	(92, 'Can view callback', 23, 'view_callback'),
	(93, 'Can add shared chore', 24, 'add_sharedchore'),
	(94, 'Can change shared chore', 24, 'change_sharedchore'),
	(95, 'Can delete shared chore', 24, 'delete_sharedchore'),
	(96, 'Can view shared chore', 24, 'view_sharedchore'),
	(97, 'Can add connection rest', 25, 'add_connectionrest'),
	(98, 'Can change connection rest', 25, 'change_connectionrest'),
	(99, 'Can delete connection rest', 25, 'delete_connectionrest'),
	(100, 'Can view connection rest', 25, 'view_connectionrest'),
	(101, 'Can add intent part', 26, 'add_intentpart'),
	(102, 'Can change intent part', 26, 'change_intentpart'),
	(103, 'Can delete intent part', 26, 'delete_intentpart'),
	(104, 'Can view intent part', 26, 'view_intentpart'),
	(105, 'Can add known identity', 27, 'add_knownidentity'),
	(106, 'Can change known identity', 27, 'change_knownidentity'),
	(107, 'Can delete known identity', 27, 'delete_knownidentity'),
	(108, 'Can view known identity', 27, 'view_knownidentity'),
	(109, 'Can add sensitive value', 28, 'add_sensitivevalue'),
	(110, 'Can change sensitive value', 28, 'change_sensitivevalue'),
	(111, 'Can delete sensitive value', 28, 'delete_sensitivevalue'),
	(112, 'Can view sensitive value', 28, 'view_sensitivevalue'),
	(113, 'Can add form receipt', 29, 'add_formreceipt'),
	(114, 'Can change form receipt', 29, 'change_formreceipt'),
	(115, 'Can delete form receipt', 29, 'delete_formreceipt'),
	(116, 'Can view form receipt', 29, 'view_formreceipt'),
	(117, 'Can add dropped reports', 30, 'add_droppedreports'),
	(118, 'Can change dropped reports', 30, 'change_droppedreports'),
	(119, 'Can delete dropped reports', 30, 'delete_droppedreports'),
	(120, 'Can view dropped reports', 30, 'view_droppedreports'),
	(121, 'Can add observation', 31, 'add_observation'),
	(122, 'Can change observation', 31, 'change_observation'),
	(123, 'Can delete observation', 31, 'delete_observation'),
	(124, 'Can view observation', 31, 'view_observation'),
	(125, 'Can add mark', 32, 'add_mark'),
	(126, 'Can change mark', 32, 'change_mark'),
	(127, 'Can delete mark', 32, 'delete_mark'),
	(128, 'Can view mark', 32, 'view_mark'),
	(129, 'Can add nudge', 33, 'add_nudge'),
	(130, 'Can change nudge', 33, 'change_nudge'),
	(131, 'Can delete nudge', 33, 'delete_nudge'),
	(132, 'Can view nudge', 33, 'view_nudge'),
	(133, 'Can add reconciliation', 34, 'add_reconciliation'),
	(134, 'Can change reconciliation', 34, 'change_reconciliation'),
	(135, 'Can delete reconciliation', 34, 'delete_reconciliation'),
	(136, 'Can view reconciliation', 34, 'view_reconciliation'),
	(137, 'Can add statement', 35, 'add_statement'),
	(138, 'Can change statement', 35, 'change_statement'),
	(139, 'Can delete statement', 35, 'delete_statement'),
	(140, 'Can view statement', 35, 'view_statement'),
	(141, 'Can add discrepancy', 36, 'add_discrepancy'),
	(142, 'Can change discrepancy', 36, 'change_discrepancy'),
	(143, 'Can delete discrepancy', 36, 'delete_discrepancy'),
	(144, 'Can view discrepancy', 36, 'view_discrepancy'),
	(145, 'Can add book entry', 37, 'add_bookentry'),
	(146, 'Can change book entry', 37, 'change_bookentry'),
	(147, 'Can delete book entry', 37, 'delete_bookentry'),
	(148, 'Can view book entry', 37, 'view_bookentry'),
	(149, 'Can add rewind', 38, 'add_rewind'),
	(150, 'Can change rewind', 38, 'change_rewind'),
	(151, 'Can delete rewind', 38, 'delete_rewind'),
	(152, 'Can view rewind', 38, 'view_rewind'),
	(153, 'Can add rewind item', 39, 'add_rewinditem'),
	(154, 'Can change rewind item', 39, 'change_rewinditem'),
	(155, 'Can delete rewind item', 39, 'delete_rewinditem'),
	(156, 'Can view rewind item', 39, 'view_rewinditem'),
	(157, 'Can add left out', 40, 'add_leftout'),
	(158, 'Can change left out', 40, 'change_leftout'),
	(159, 'Can delete left out', 40, 'delete_leftout'),
	(160, 'Can view left out', 40, 'view_leftout'),
	(161, 'Can add file', 41, 'add_file'),
	(162, 'Can change file', 41, 'change_file'),
	(163, 'Can delete file', 41, 'delete_file'),
	(164, 'Can view file', 41, 'view_file'),
	(165, 'Can add slack seat', 42, 'add_slackseat'),
	(166, 'Can change slack seat', 42, 'change_slackseat'),
	(167, 'Can delete slack seat', 42, 'delete_slackseat'),
	(168, 'Can view slack seat', 42, 'view_slackseat'),
	(169, 'Can add slack card', 43, 'add_slackcard'),
	(170, 'Can change slack card', 43, 'change_slackcard'),
	(171, 'Can delete slack card', 43, 'delete_slackcard'),
	(172, 'Can view slack card', 43, 'view_slackcard'),
	(173, 'Can add slack offer', 44, 'add_slackoffer'),
	(174, 'Can change slack offer', 44, 'change_slackoffer'),
	(175, 'Can delete slack offer', 44, 'delete_slackoffer'),
	(176, 'Can view slack offer', 44, 'view_slackoffer'),
	(177, 'Can add slack account', 45, 'add_slackaccount'),
	(178, 'Can change slack account', 45, 'change_slackaccount'),
	(179, 'Can delete slack account', 45, 'delete_slackaccount'),
	(180, 'Can view slack account', 45, 'view_slackaccount'),
	(181, 'Can add sent change', 46, 'add_sentchange'),
	(182, 'Can change sent change', 46, 'change_sentchange'),
	(183, 'Can delete sent change', 46, 'delete_sentchange'),
	(184, 'Can view sent change', 46, 'view_sentchange'),
	(185, 'Can add sent total', 47, 'add_senttotal'),
	(186, 'Can change sent total', 47, 'change_senttotal'),
	(187, 'Can delete sent total', 47, 'delete_senttotal'),
	(188, 'Can view sent total', 47, 'view_senttotal'),
	(189, 'Can add permission', 48, 'add_permission'),
	(190, 'Can change permission', 48, 'change_permission'),
	(191, 'Can delete permission', 48, 'delete_permission'),
	(192, 'Can view permission', 48, 'view_permission'),
	(193, 'Can add group', 49, 'add_group'),
	(194, 'Can change group', 49, 'change_group'),
	(195, 'Can delete group', 49, 'delete_group'),
	(196, 'Can view group', 49, 'view_group'),
	(197, 'Can add content type', 50, 'add_contenttype'),
	(198, 'Can change content type', 50, 'change_contenttype'),
	(199, 'Can delete content type', 50, 'delete_contenttype'),
	(200, 'Can view content type', 50, 'view_contenttype'),
	(201, 'Can add session', 51, 'add_session'),
	(202, 'Can change session', 51, 'change_session'),
	(203, 'Can delete session', 51, 'delete_session'),
	(204, 'Can view session', 51, 'view_session'),
	(205, 'Can add email address', 52, 'add_emailaddress'),
	(206, 'Can change email address', 52, 'change_emailaddress'),
	(207, 'Can delete email address', 52, 'delete_emailaddress'),
	(208, 'Can view email address', 52, 'view_emailaddress'),
	(209, 'Can add email confirmation', 53, 'add_emailconfirmation'),
	(210, 'Can change email confirmation', 53, 'change_emailconfirmation'),
	(211, 'Can delete email confirmation', 53, 'delete_emailconfirmation'),
	(212, 'Can view email confirmation', 53, 'view_emailconfirmation'),
	(213, 'Can add authenticator', 54, 'add_authenticator'),
	(214, 'Can change authenticator', 54, 'change_authenticator'),
	(215, 'Can delete authenticator', 54, 'delete_authenticator'),
	(216, 'Can view authenticator', 54, 'view_authenticator'),
	(217, 'Can add social account', 55, 'add_socialaccount'),
	(218, 'Can change social account', 55, 'change_socialaccount'),
	(219, 'Can delete social account', 55, 'delete_socialaccount'),
	(220, 'Can view social account', 55, 'view_socialaccount'),
	(221, 'Can add social application', 56, 'add_socialapp'),
	(222, 'Can change social application', 56, 'change_socialapp'),
	(223, 'Can delete social application', 56, 'delete_socialapp'),
	(224, 'Can view social application', 56, 'view_socialapp'),
	(225, 'Can add social application token', 57, 'add_socialtoken'),
	(226, 'Can change social application token', 57, 'change_socialtoken'),
	(227, 'Can delete social application token', 57, 'delete_socialtoken'),
	(228, 'Can view social application token', 57, 'view_socialtoken'),
	(229, 'Access admin page', 58, 'admin');
INSERT INTO public.django_content_type VALUES
	(1, 'approvals', 'agent'),
	(2, 'approvals', 'attempt'),
	(3, 'approvals', 'catalogversion'),
	(4, 'approvals', 'channelstate'),
	(5, 'approvals', 'counted'),
	(6, 'approvals', 'decision'),
	(7, 'approvals', 'declaration'),
	(8, 'approvals', 'delivery'),
	(9, 'approvals', 'escalation'),
	(10, 'approvals', 'event'),
	(11, 'approvals', 'pause'),
	(12, 'approvals', 'reminder'),
	(13, 'approvals', 'run'),
	(14, 'approvals', 'searchterm'),
	(15, 'approvals', 'signincounter'),
	(16, 'approvals', 'signinlink'),
	(17, 'approvals', 'step'),
	(18, 'approvals', 'tally'),
	(19, 'approvals', 'tallycursor'),
	(20, 'approvals', 'workerheartbeat'),
	(21, 'approvals', 'user'),
	(22, 'approvals', 'apikey'),
	(23, 'approvals', 'callback'),
	(24, 'approvals', 'sharedchore'),
	(25, 'approvals', 'connectionrest'),
	(26, 'approvals', 'intentpart'),
	(27, 'approvals', 'knownidentity'),
	(28, 'approvals', 'sensitivevalue'),
	(29, 'approvals', 'formreceipt'),
	(30, 'approvals', 'droppedreports'),
	(31, 'approvals', 'observation'),
	(32, 'approvals', 'mark'),
	(33, 'approvals', 'nudge'),
	(34, 'approvals', 'reconciliation'),
	(35, 'approvals', 'statement'),
	(36, 'approvals', 'discrepancy'),
	(37, 'approvals', 'bookentry'),
	(38, 'approvals', 'rewind'),
	(39, 'approvals', 'rewinditem'),
	(40, 'approvals', 'leftout'),
	(41, 'approvals', 'file'),
	(42, 'approvals', 'slackseat'),
	(43, 'approvals', 'slackcard'),
	(44, 'approvals', 'slackoffer'),
	(45, 'approvals', 'slackaccount'),
	(46, 'approvals', 'sentchange'),
	(47, 'approvals', 'senttotal'),
	(48, 'auth', 'permission'),
	(49, 'auth', 'group'),
	(50, 'contenttypes', 'contenttype'),
	(51, 'sessions', 'session'),
	(52, 'account', 'emailaddress'),
	(53, 'account', 'emailconfirmation'),
	(54, 'mfa', 'authenticator'),
	(55, 'socialaccount', 'socialaccount'),
	(56, 'socialaccount', 'socialapp'),
	(57, 'socialaccount', 'socialtoken'),
	(58, 'django_rq', 'dashboard');
INSERT INTO public.django_migrations VALUES
	(1, 'approvals', '0001_initial', '2027-01-02 06:06:38.196231+00'),
	(2, 'account', '0001_initial', '2027-01-02 06:06:38.325218+00'),
	(3, 'account', '0002_email_max_length', '2027-01-02 06:06:38.365107+00'),
	(4, 'account', '0003_alter_emailaddress_create_unique_verified_email', '2027-01-02 06:06:38.413693+00'),
	(5, 'account', '0004_alter_emailaddress_drop_unique_email', '2027-01-02 06:06:38.469278+00'),
	(6, 'account', '0005_emailaddress_idx_upper_email', '2027-01-02 06:06:38.497468+00'),
	(7, 'account', '0006_emailaddress_lower', '2027-01-02 06:06:38.560186+00'),
	(8, 'account', '0007_emailaddress_idx_email', '2027-01-02 06:06:38.649003+00'),
	(9, 'account', '0008_emailaddress_unique_primary_email_fixup', '2027-01-02 06:06:38.726614+00'),
	(10, 'account', '0009_emailaddress_unique_primary_email', '2027-01-02 06:06:38.743083+00'),
	(11, 'approvals', '0002_delivery_payload', '2027-01-02 06:06:38.801597+00'),
	(12, 'approvals', '0003_leases', '2027-01-02 06:06:38.953341+00'),
	(13, 'approvals', '0004_same_request_and_outages', '2027-01-02 06:06:39.448592+00'),
	(14, 'approvals', '0005_fingerprint_stored_steps', '2027-01-02 06:06:39.501655+00'),
	(15, 'approvals', '0006_what_is_known', '2027-01-02 06:06:39.665063+00'),
	(16, 'approvals', '0007_step_memo', '2027-01-02 06:06:39.732634+00'),
	(17, 'approvals', '0008_forms_and_typed_identifiers', '2027-01-02 06:06:39.842227+00'),
	(18, 'approvals', '0009_observations', '2027-01-02 06:06:40.027889+00'),
	(19, 'approvals', '0010_things', '2027-01-02 06:06:40.56906+00'),
	(20, 'approvals', '0011_books', '2027-01-02 06:06:41.619302+00'),
	(21, 'approvals', '0012_rewinds', '2027-01-02 06:06:42.061627+00'),
	(22, 'approvals', '0013_batches_and_time', '2027-01-02 06:06:43.222378+00'),
	(23, 'approvals', '0014_batches_in_the_console', '2027-01-02 06:06:43.389295+00'),
	(24, 'approvals', '0015_teams', '2027-01-02 06:06:44.767338+00'),
	(25, 'approvals', '0016_stages_and_stand_ins', '2027-01-02 06:06:45.150117+00'),
	(26, 'approvals', '0017_requests_and_questions', '2027-01-02 06:06:45.662982+00'),
	(27, 'approvals', '0018_evidence', '2027-01-02 06:06:45.994411+00'),
	(28, 'approvals', '0019_slack', '2027-01-02 06:06:47.047922+00'),
	(29, 'approvals', '0020_running_totals', '2027-01-02 06:06:47.193651+00'),
	(30, 'contenttypes', '0001_initial', '2027-01-02 06:06:47.224345+00'),
	(31, 'contenttypes', '0002_remove_content_type_name', '2027-01-02 06:06:47.365097+00'),
	(32, 'auth', '0001_initial', '2027-01-02 06:06:47.450777+00'),
	(33, 'auth', '0002_alter_permission_name_max_length', '2027-01-02 06:06:47.469199+00'),
	(34, 'auth', '0003_alter_user_email_max_length', '2027-01-02 06:06:47.48512+00'),
	(35, 'auth', '0004_alter_user_username_opts', '2027-01-02 06:06:47.498605+00'),
	(36, 'auth', '0005_alter_user_last_login_null', '2027-01-02 06:06:47.506643+00'),
	(37, 'auth', '0006_require_contenttypes_0002', '2027-01-02 06:06:47.514089+00'),
	(38, 'auth', '0007_alter_validators_add_error_messages', '2027-01-02 06:06:47.523112+00'),
	(39, 'auth', '0008_alter_user_username_max_length', '2027-01-02 06:06:47.533968+00'),
	(40, 'auth', '0009_alter_user_last_name_max_length', '2027-01-02 06:06:47.542287+00'),
	(41, 'auth', '0010_alter_group_name_max_length', '2027-01-02 06:06:47.555925+00'),
	(42, 'auth', '0011_update_proxy_permissions', '2027-01-02 06:06:47.624022+00'),
	(43, 'auth', '0012_alter_user_first_name_max_length', '2027-01-02 06:06:47.631299+00'),
	(44, 'mfa', '0001_initial', '2027-01-02 06:06:47.696167+00'),
	(45, 'mfa', '0002_authenticator_timestamps', '2027-01-02 06:06:47.785577+00'),
	(46, 'mfa', '0003_authenticator_type_uniq', '2027-01-02 06:06:47.876662+00'),
	(47, 'sessions', '0001_initial', '2027-01-02 06:06:47.888+00'),
	(48, 'socialaccount', '0001_initial', '2027-01-02 06:06:48.324582+00'),
	(49, 'socialaccount', '0002_token_max_lengths', '2027-01-02 06:06:48.3697+00'),
	(50, 'socialaccount', '0003_extra_data_default_dict', '2027-01-02 06:06:48.393739+00'),
	(51, 'socialaccount', '0004_app_provider_id_settings', '2027-01-02 06:06:48.429688+00'),
	(52, 'socialaccount', '0005_socialtoken_nullable_app', '2027-01-02 06:06:48.575855+00'),
	(53, 'socialaccount', '0006_alter_socialaccount_extra_data', '2027-01-02 06:06:48.606275+00');
INSERT INTO public.django_session VALUES
	('hufqhicf8ikpfukbscqeo3j5jqsdd8lr', '.eJyNj8EKwjAQRP-lV23YbNM26dFv8B42yWqD0pZGqyL-uxE86EHwOvPewNwLS-dTb8-JZxtD0RWqWH9mjvyBh1dB0zSPCx2TWCJfkiDvOSXxBsTmDX7ZPaU-q4ZDUBSCly023qEG4NC4HewUS3BOY0BlPKI0Bp024E3l2PhaVxWqmvNoivuBg42DpVNeRMC2BFkCbqHpEDrZCl1DK9UKoAPIhuM9_U_blM_EcbB8neJ8-5Bk80N6PAFAeluK:1xjsTR:6qFAv6SBezP0ap9LBMQYWp6gDK1Yv5ifvO8ElK1HCMA', '2027-01-16 06:20:17.850714+00'),
	('ccz5mfestk2hsl9843ncrnu1b2c35b3c', '.eJyNj7tuwzAMAP_FaxuBlCVT8phvyC5QNhULKRzDyhNB_70qkCEdCmQkeXcAH03g82kK5yJryGPTN9h8vu4iDweZfw-8LOvxwl9FXbJci-JhkFLUE1DbJ_jHnrhMVW3J0mhjp9H4LlnbEiWfDACB5Tq5SJ6c887UKCbGUbSPJgFZsQ5djZa8n2UMeQ58qkUNmjaAG9A76HoNPTrlqTVoPwB6gGpE2fP7dCj1mXycg9yWvN5fJOz-kb5_ACfRWkU:1xjsTU:yt4vAvhDjlXdKn7ZhNkbdtzqL7gUFXfbtO9s1EOpSVQ', '2027-01-16 06:20:18.973415+00');
SELECT pg_catalog.setval('public.account_emailaddress_id_seq', 1, false);
SELECT pg_catalog.setval('public.account_emailconfirmation_id_seq', 1, false);
SELECT pg_catalog.setval('public.approvals_apikey_id_seq', 13, true);
SELECT pg_catalog.setval('public.approvals_attempt_id_seq', 30, true);
SELECT pg_catalog.setval('public.approvals_bookentry_id_seq', 13, true);
SELECT pg_catalog.setval('public.approvals_callback_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_counted_id_seq', 96, true);
SELECT pg_catalog.setval('public.approvals_decision_id_seq', 15, true);
SELECT pg_catalog.setval('public.approvals_declaration_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_delivery_id_seq', 18, true);
SELECT pg_catalog.setval('public.approvals_discrepancy_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_droppedreports_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_event_id_seq', 331, true);
SELECT pg_catalog.setval('public.approvals_file_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_intentpart_id_seq', 10, true);
SELECT pg_catalog.setval('public.approvals_knownidentity_id_seq', 16, true);
SELECT pg_catalog.setval('public.approvals_nudge_id_seq', 1, false);
SELECT pg_catalog.setval('public.approvals_observation_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_pause_id_seq', 3, true);
SELECT pg_catalog.setval('public.approvals_reconciliation_id_seq', 3, true);
SELECT pg_catalog.setval('public.approvals_reminder_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_rewind_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_rewinditem_id_seq', 2, true);
SELECT pg_catalog.setval('public.approvals_searchterm_id_seq', 184, true);
SELECT pg_catalog.setval('public.approvals_sensitivevalue_id_seq', 19, true);
SELECT pg_catalog.setval('public.approvals_sentchange_id_seq', 42, true);
SELECT pg_catalog.setval('public.approvals_senttotal_id_seq', 15, true);
SELECT pg_catalog.setval('public.approvals_signinlink_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_slackaccount_id_seq', 1, true);
SELECT pg_catalog.setval('public.approvals_slackoffer_id_seq', 2, true);
SELECT pg_catalog.setval('public.approvals_tally_id_seq', 108, true);
SELECT pg_catalog.setval('public.approvals_user_id_seq', 8, true);
SELECT pg_catalog.setval('public.auth_group_id_seq', 1, false);
SELECT pg_catalog.setval('public.auth_group_permissions_id_seq', 1, false);
SELECT pg_catalog.setval('public.auth_permission_id_seq', 229, true);
SELECT pg_catalog.setval('public.django_content_type_id_seq', 58, true);
SELECT pg_catalog.setval('public.django_migrations_id_seq', 53, true);
SELECT pg_catalog.setval('public.mfa_authenticator_id_seq', 1, false);
SELECT pg_catalog.setval('public.socialaccount_socialaccount_id_seq', 1, false);
SELECT pg_catalog.setval('public.socialaccount_socialapp_id_seq', 1, false);
SELECT pg_catalog.setval('public.socialaccount_socialtoken_id_seq', 1, false);
ALTER TABLE ONLY public.account_emailaddress
    ADD CONSTRAINT account_emailaddress_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.account_emailaddress
    ADD CONSTRAINT account_emailaddress_user_id_email_987c8728_uniq UNIQUE (user_id, email);
ALTER TABLE ONLY public.account_emailconfirmation
    ADD CONSTRAINT account_emailconfirmation_key_key UNIQUE (key);
ALTER TABLE ONLY public.account_emailconfirmation
    ADD CONSTRAINT account_emailconfirmation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_agent
    ADD CONSTRAINT approvals_agent_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.approvals_apikey
    ADD CONSTRAINT approvals_apikey_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.approvals_apikey
    ADD CONSTRAINT approvals_apikey_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_attempt
    ADD CONSTRAINT approvals_attempt_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_bookentry
    ADD CONSTRAINT approvals_bookentry_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_callback
    ADD CONSTRAINT approvals_callback_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_catalogversion
    ADD CONSTRAINT approvals_catalogversion_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.approvals_channelstate
    ADD CONSTRAINT approvals_channelstate_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.approvals_connectionrest
    ADD CONSTRAINT approvals_connectionrest_pkey PRIMARY KEY (connection);
ALTER TABLE ONLY public.approvals_counted
    ADD CONSTRAINT approvals_counted_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_decision
    ADD CONSTRAINT approvals_decision_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_declaration
    ADD CONSTRAINT approvals_declaration_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_delivery
    ADD CONSTRAINT approvals_delivery_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_discrepancy
    ADD CONSTRAINT approvals_discrepancy_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_droppedreports
    ADD CONSTRAINT approvals_droppedreports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_escalation
    ADD CONSTRAINT approvals_escalation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_event
    ADD CONSTRAINT approvals_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_file
    ADD CONSTRAINT approvals_file_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_formreceipt
    ADD CONSTRAINT approvals_formreceipt_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.approvals_intentpart
    ADD CONSTRAINT approvals_intentpart_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_knownidentity
    ADD CONSTRAINT approvals_knownidentity_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_leftout
    ADD CONSTRAINT approvals_leftout_pkey PRIMARY KEY (run_id, user_id, item);
ALTER TABLE ONLY public.approvals_mark
    ADD CONSTRAINT approvals_mark_pkey PRIMARY KEY (digest, kind, step_id);
ALTER TABLE ONLY public.approvals_nudge
    ADD CONSTRAINT approvals_nudge_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_observation
    ADD CONSTRAINT approvals_observation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_pause
    ADD CONSTRAINT approvals_pause_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_reconciliation
    ADD CONSTRAINT approvals_reconciliation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_reminder
    ADD CONSTRAINT approvals_reminder_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_rewind
    ADD CONSTRAINT approvals_rewind_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_rewind
    ADD CONSTRAINT approvals_rewind_revision_key UNIQUE (revision);
ALTER TABLE ONLY public.approvals_rewinditem
    ADD CONSTRAINT approvals_rewinditem_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_run
    ADD CONSTRAINT approvals_run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_searchterm
    ADD CONSTRAINT approvals_searchterm_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_sensitivevalue
    ADD CONSTRAINT approvals_sensitivevalue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_sentchange
    ADD CONSTRAINT approvals_sentchange_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_senttotal
    ADD CONSTRAINT approvals_senttotal_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_sharedchore
    ADD CONSTRAINT approvals_sharedchore_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.approvals_signincounter
    ADD CONSTRAINT approvals_signincounter_pkey PRIMARY KEY (cache_key);
ALTER TABLE ONLY public.approvals_signinlink
    ADD CONSTRAINT approvals_signinlink_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.approvals_signinlink
    ADD CONSTRAINT approvals_signinlink_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_slackaccount
    ADD CONSTRAINT approvals_slackaccount_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_slackcard
    ADD CONSTRAINT approvals_slackcard_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_slackoffer
    ADD CONSTRAINT approvals_slackoffer_digest_key UNIQUE (digest);
ALTER TABLE ONLY public.approvals_slackoffer
    ADD CONSTRAINT approvals_slackoffer_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_slackseat
    ADD CONSTRAINT approvals_slackseat_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.approvals_statement
    ADD CONSTRAINT approvals_statement_pkey PRIMARY KEY (reconciliation_id);
ALTER TABLE ONLY public.approvals_step
    ADD CONSTRAINT approvals_step_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_tally
    ADD CONSTRAINT approvals_tally_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_tallycursor
    ADD CONSTRAINT approvals_tallycursor_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_user
    ADD CONSTRAINT approvals_user_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_user
    ADD CONSTRAINT approvals_user_username_key UNIQUE (username);
ALTER TABLE ONLY public.approvals_workerheartbeat
    ADD CONSTRAINT approvals_workerheartbeat_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.approvals_attempt
    ADD CONSTRAINT attempt_number UNIQUE (step_id, number);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_name_key UNIQUE (name);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_permission_id_0cd325b0_uniq UNIQUE (group_id, permission_id);
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_group
    ADD CONSTRAINT auth_group_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_codename_01ab375a_uniq UNIQUE (content_type_id, codename);
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_callback
    ADD CONSTRAINT callback_once UNIQUE (connection, delivery_id);
ALTER TABLE ONLY public.approvals_decision
    ADD CONSTRAINT decision_counts_once UNIQUE (step_id, revision, by, decision);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_app_label_model_76bd3d3b_uniq UNIQUE (app_label, model);
ALTER TABLE ONLY public.django_content_type
    ADD CONSTRAINT django_content_type_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_migrations
    ADD CONSTRAINT django_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.django_session
    ADD CONSTRAINT django_session_pkey PRIMARY KEY (session_key);
ALTER TABLE ONLY public.approvals_bookentry
    ADD CONSTRAINT entry_once UNIQUE (reconciliation_id, key);
ALTER TABLE ONLY public.approvals_escalation
    ADD CONSTRAINT escalation_position UNIQUE (run_id, "position");
ALTER TABLE ONLY public.approvals_event
    ADD CONSTRAINT event_place_in_run UNIQUE (run_id, sequence);
ALTER TABLE ONLY public.approvals_file
    ADD CONSTRAINT file_key_per_run UNIQUE (run_id, key);
ALTER TABLE ONLY public.mfa_authenticator
    ADD CONSTRAINT mfa_authenticator_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_observation
    ADD CONSTRAINT observation_once UNIQUE (agent_id, call_id);
ALTER TABLE ONLY public.approvals_droppedreports
    ADD CONSTRAINT reporter_once UNIQUE (agent_id, reporter);
ALTER TABLE ONLY public.approvals_rewinditem
    ADD CONSTRAINT rewind_item_position UNIQUE (rewind_id, "position");
ALTER TABLE ONLY public.approvals_run
    ADD CONSTRAINT run_key_per_agent UNIQUE (agent_id, key);
ALTER TABLE ONLY public.approvals_senttotal
    ADD CONSTRAINT sent_total_once UNIQUE (span, agent, start, team, action, currency, is_counted);
ALTER TABLE ONLY public.approvals_slackaccount
    ADD CONSTRAINT slack_account_once UNIQUE (workspace, member);
ALTER TABLE ONLY public.approvals_slackoffer
    ADD CONSTRAINT slack_offer_once UNIQUE (workspace, member);
ALTER TABLE ONLY public.approvals_slackaccount
    ADD CONSTRAINT slack_one_per_workspace UNIQUE (user_id, workspace);
ALTER TABLE ONLY public.socialaccount_socialaccount
    ADD CONSTRAINT socialaccount_socialaccount_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.socialaccount_socialaccount
    ADD CONSTRAINT socialaccount_socialaccount_provider_uid_fc810c6e_uniq UNIQUE (provider, uid);
ALTER TABLE ONLY public.socialaccount_socialapp
    ADD CONSTRAINT socialaccount_socialapp_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.socialaccount_socialtoken
    ADD CONSTRAINT socialaccount_socialtoken_app_id_account_id_fca4e0ac_uniq UNIQUE (app_id, account_id);
ALTER TABLE ONLY public.socialaccount_socialtoken
    ADD CONSTRAINT socialaccount_socialtoken_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals_step
    ADD CONSTRAINT step_key_per_run UNIQUE (run_id, key);
ALTER TABLE ONLY public.approvals_tally
    ADD CONSTRAINT tally_once UNIQUE (team, figure, span, start, name, outcome, currency);
CREATE INDEX account_emailaddress_email_03be32b2 ON public.account_emailaddress USING btree (email);
CREATE INDEX account_emailaddress_email_03be32b2_like ON public.account_emailaddress USING btree (email varchar_pattern_ops);
CREATE INDEX account_emailaddress_user_id_2c513194 ON public.account_emailaddress USING btree (user_id);
CREATE INDEX account_emailconfirmation_email_address_id_5b7f8c58 ON public.account_emailconfirmation USING btree (email_address_id);
CREATE INDEX account_emailconfirmation_key_f43612bd_like ON public.account_emailconfirmation USING btree (key varchar_pattern_ops);
CREATE INDEX approvals_agent_name_aa394786_like ON public.approvals_agent USING btree (name text_pattern_ops);
CREATE INDEX approvals_apikey_agent_id_8192a1b1 ON public.approvals_apikey USING btree (agent_id);
CREATE INDEX approvals_apikey_agent_id_8192a1b1_like ON public.approvals_apikey USING btree (agent_id text_pattern_ops);
CREATE INDEX approvals_apikey_digest_3ea7d44c_like ON public.approvals_apikey USING btree (digest text_pattern_ops);
CREATE INDEX approvals_apikey_user_id_70cbb93a ON public.approvals_apikey USING btree (user_id);
CREATE INDEX approvals_callback_received_at_983184bc ON public.approvals_callback USING btree (received_at);
CREATE INDEX approvals_channelstate_name_c11c2efa_like ON public.approvals_channelstate USING btree (name text_pattern_ops);
CREATE INDEX approvals_connectionrest_connection_f0ed3b93_like ON public.approvals_connectionrest USING btree (connection text_pattern_ops);
CREATE INDEX approvals_counted_run_id_8d3876ec ON public.approvals_counted USING btree (run_id);
CREATE INDEX approvals_decision_at_f890e19e ON public.approvals_decision USING btree (at);
CREATE INDEX approvals_decision_run_id_4e7937df ON public.approvals_decision USING btree (run_id);
CREATE INDEX approvals_delivery_created_at_b20f258c ON public.approvals_delivery USING btree (created_at);
CREATE INDEX approvals_delivery_run_id_e7deb761 ON public.approvals_delivery USING btree (run_id);
CREATE INDEX approvals_discrepancy_found_by_id_5ce62901 ON public.approvals_discrepancy USING btree (found_by_id);
CREATE INDEX approvals_discrepancy_near_id_ceba54bf ON public.approvals_discrepancy USING btree (near_id);
CREATE INDEX approvals_discrepancy_run_id_b1c8f33c ON public.approvals_discrepancy USING btree (run_id);
CREATE INDEX approvals_discrepancy_seen_by_id_6019e379 ON public.approvals_discrepancy USING btree (seen_by_id);
CREATE INDEX approvals_formreceipt_digest_625d1ca3_like ON public.approvals_formreceipt USING btree (digest text_pattern_ops);
CREATE INDEX approvals_knownidentity_action_ca76a651 ON public.approvals_knownidentity USING btree (action);
CREATE INDEX approvals_knownidentity_action_ca76a651_like ON public.approvals_knownidentity USING btree (action text_pattern_ops);
CREATE INDEX approvals_mark_step_id_653fa809 ON public.approvals_mark USING btree (step_id);
CREATE INDEX approvals_observation_at_aec03ec2 ON public.approvals_observation USING btree (at);
CREATE INDEX approvals_reminder_run_id_5b717e59 ON public.approvals_reminder USING btree (run_id);
CREATE INDEX approvals_rewind_revision_9788e475_like ON public.approvals_rewind USING btree (revision text_pattern_ops);
CREATE INDEX approvals_rewinditem_run_id_dd7567f8 ON public.approvals_rewinditem USING btree (run_id);
CREATE INDEX approvals_rewinditem_step_id_f710033e ON public.approvals_rewinditem USING btree (step_id);
CREATE INDEX approvals_searchterm_run_id_fce106b1 ON public.approvals_searchterm USING btree (run_id);
CREATE INDEX approvals_sensitivevalue_run_id_49840a9e ON public.approvals_sensitivevalue USING btree (run_id);
CREATE INDEX approvals_sharedchore_name_1075375f_like ON public.approvals_sharedchore USING btree (name text_pattern_ops);
CREATE INDEX approvals_signincounter_cache_key_802d367b_like ON public.approvals_signincounter USING btree (cache_key varchar_pattern_ops);
CREATE INDEX approvals_signincounter_expires_a8294186 ON public.approvals_signincounter USING btree (expires);
CREATE INDEX approvals_signinlink_digest_c2380aba_like ON public.approvals_signinlink USING btree (digest text_pattern_ops);
CREATE INDEX approvals_signinlink_user_id_7389ed61 ON public.approvals_signinlink USING btree (user_id);
CREATE INDEX approvals_slackcard_run_id_6de542c5 ON public.approvals_slackcard USING btree (run_id);
CREATE INDEX approvals_slackoffer_digest_5bd610d1_like ON public.approvals_slackoffer USING btree (digest text_pattern_ops);
CREATE INDEX approvals_slackseat_name_d72ebd59_like ON public.approvals_slackseat USING btree (name text_pattern_ops);
CREATE INDEX approvals_user_stand_in_id_da33b946 ON public.approvals_user USING btree (stand_in_id);
CREATE INDEX approvals_user_username_b51ba527_like ON public.approvals_user USING btree (username varchar_pattern_ops);
CREATE INDEX approvals_workerheartbeat_name_1dd7a92b_like ON public.approvals_workerheartbeat USING btree (name text_pattern_ops);
CREATE INDEX attempt_rate ON public.approvals_attempt USING btree (action, started_at);
CREATE INDEX auth_group_name_a6ea08ec_like ON public.auth_group USING btree (name varchar_pattern_ops);
CREATE INDEX auth_group_permissions_group_id_b120cbf9 ON public.auth_group_permissions USING btree (group_id);
CREATE INDEX auth_group_permissions_permission_id_84c5c92e ON public.auth_group_permissions USING btree (permission_id);
CREATE INDEX auth_permission_content_type_id_2f476e4b ON public.auth_permission USING btree (content_type_id);
CREATE INDEX callback_unmatched ON public.approvals_callback USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX counted_by_name ON public.approvals_counted USING btree (figure, name, at);
CREATE INDEX counted_by_outcome ON public.approvals_counted USING btree (figure, outcome, at);
CREATE INDEX counted_of_team ON public.approvals_counted USING btree (team, figure, at);
CREATE INDEX decision_rejections ON public.approvals_decision USING btree (at) WHERE (decision = 'reject'::text);
CREATE INDEX declaration_current ON public.approvals_declaration USING btree (agent_id, name, id DESC);
CREATE INDEX delivery_burst ON public.approvals_delivery USING btree (channel, recipient, first_tried_at) WHERE mergeable;
CREATE INDEX delivery_by_status ON public.approvals_delivery USING btree (status, channel, id DESC);
CREATE INDEX delivery_due ON public.approvals_delivery USING btree (channel, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX delivery_of_team ON public.approvals_delivery USING btree (team, id);
CREATE INDEX discrepancy_of_team ON public.approvals_discrepancy USING btree (team) WHERE (closed_at IS NULL);
CREATE INDEX discrepancy_open ON public.approvals_discrepancy USING btree (id) WHERE (closed_at IS NULL);
CREATE UNIQUE INDEX discrepancy_open_once ON public.approvals_discrepancy USING btree (subject, books) WHERE (closed_at IS NULL);
CREATE INDEX discrepancy_period ON public.approvals_discrepancy USING btree (books, at);
CREATE INDEX discrepancy_shares ON public.approvals_discrepancy USING gin (shares) WHERE (closed_at IS NULL);
CREATE INDEX discrepancy_subject ON public.approvals_discrepancy USING btree (subject);
CREATE INDEX django_session_expire_date_a5c62663 ON public.django_session USING btree (expire_date);
CREATE INDEX django_session_session_key_c0390e0f_like ON public.django_session USING btree (session_key varchar_pattern_ops);
CREATE INDEX entry_subject ON public.approvals_bookentry USING btree (reconciliation_id, subject);
CREATE INDEX escalation_of_team ON public.approvals_escalation USING btree (team) WHERE (closed_at IS NULL);
CREATE INDEX escalation_open ON public.approvals_escalation USING btree (opened_at, id) WHERE (closed_at IS NULL);
CREATE INDEX event_of_team ON public.approvals_event USING btree (team, id);
CREATE UNIQUE INDEX event_place_in_system ON public.approvals_event USING btree (sequence) WHERE (run_id IS NULL);
CREATE INDEX event_time ON public.approvals_event USING brin (at) WITH (autosummarize='on');
CREATE INDEX intent_part ON public.approvals_intentpart USING btree (digest, step_id);
CREATE INDEX mfa_authenticator_user_id_0c3a50c0 ON public.mfa_authenticator USING btree (user_id);
CREATE INDEX observation_intent ON public.approvals_observation USING btree (intent, at);
CREATE INDEX observation_session ON public.approvals_observation USING btree (session, id);
CREATE INDEX observation_tool ON public.approvals_observation USING btree (agent_id, action, at);
CREATE UNIQUE INDEX one_user_per_sso_identity ON public.approvals_user USING btree (sso_identity) WHERE (NOT (sso_identity = ''::text));
CREATE UNIQUE INDEX pause_once ON public.approvals_pause USING btree (kind, agent, action, connection, team) WHERE (lifted_at IS NULL);
CREATE INDEX reconciliation_due ON public.approvals_reconciliation USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX reconciliation_latest ON public.approvals_reconciliation USING btree (books, id DESC);
CREATE INDEX reminder_due ON public.approvals_reminder USING btree (due_at);
CREATE INDEX rewind_due ON public.approvals_rewind USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX rewind_item_due ON public.approvals_rewinditem USING btree (run_id) WHERE (phase = 'due'::text);
CREATE INDEX run_batches ON public.approvals_run USING btree (created_at, id) WHERE batch;
CREATE INDEX run_by_status ON public.approvals_run USING btree (status, created_at DESC, id DESC);
CREATE INDEX run_due ON public.approvals_run USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX run_key_prefix ON public.approvals_run USING btree (key text_pattern_ops);
CREATE INDEX run_newest ON public.approvals_run USING btree (created_at DESC, id DESC);
CREATE INDEX run_of_team ON public.approvals_run USING btree (team, created_at, id) INCLUDE (status);
CREATE INDEX run_retained ON public.approvals_run USING btree (ended_at) WHERE ((ended_at IS NOT NULL) AND (erased_at IS NULL));
CREATE INDEX socialaccount_socialaccount_user_id_8146e70c ON public.socialaccount_socialaccount USING btree (user_id);
CREATE INDEX socialaccount_socialtoken_account_id_951f210e ON public.socialaccount_socialtoken USING btree (account_id);
CREATE INDEX socialaccount_socialtoken_app_id_636a42d7 ON public.socialaccount_socialtoken USING btree (app_id);
CREATE INDEX step_blocked ON public.approvals_step USING btree (blocker, lock) WHERE (NOT (blocker = ''::text));
CREATE INDEX step_blocked_of_team ON public.approvals_step USING btree (blocker, team) WHERE (NOT (blocker = ''::text));
CREATE INDEX step_changed ON public.approvals_step USING btree (run_id, version);
CREATE INDEX step_feed ON public.approvals_step USING btree (agent_id, feed_position);
CREATE INDEX step_intent ON public.approvals_step USING btree (intent);
CREATE UNIQUE INDEX step_one_holder_per_lock ON public.approvals_step USING btree (lock) WHERE holds_lock;
CREATE INDEX step_open ON public.approvals_step USING btree (action) WHERE (status = ANY (ARRAY['accepted'::text, 'running'::text, 'unknown'::text]));
CREATE INDEX step_queue ON public.approvals_step USING btree (expires_at, requested_at, id, action, agent_id, currency, amount, (
CASE
    WHEN (currency = ANY (ARRAY['BIF'::text, 'CLP'::text, 'DJF'::text, 'GNF'::text, 'ISK'::text, 'JPY'::text, 'KMF'::text, 'KRW'::text, 'PYG'::text, 'RWF'::text, 'UGX'::text, 'UYI'::text, 'VND'::text, 'VUV'::text, 'XAF'::text, 'XOF'::text, 'XPF'::text])) THEN ((amount * 1))::numeric
    WHEN (currency = ANY (ARRAY['BHD'::text, 'IQD'::text, 'JOD'::text, 'KWD'::text, 'LYD'::text, 'OMR'::text, 'TND'::text])) THEN ((amount)::numeric * 0.001)
    WHEN (currency = ANY (ARRAY['CLF'::text, 'UYW'::text])) THEN ((amount)::numeric * 0.0001)
    ELSE ((amount)::numeric * 0.01)
END)) WHERE (status = 'needs_approval'::text);
CREATE INDEX step_queue_of_batch ON public.approvals_step USING btree (run_id) INCLUDE (currency, amount, expires_at, status) WHERE ((item > 0) AND (status = 'needs_approval'::text));
CREATE INDEX step_queue_of_group ON public.approvals_step USING gin (approver_groups) WITH (fastupdate=off) WHERE (status = 'needs_approval'::text);
CREATE INDEX step_queue_of_team ON public.approvals_step USING btree (team) WHERE (status = 'needs_approval'::text);
CREATE INDEX step_queue_single ON public.approvals_step USING btree (expires_at, requested_at, id, action, agent_id, currency, amount, (
CASE
    WHEN (currency = ANY (ARRAY['BIF'::text, 'CLP'::text, 'DJF'::text, 'GNF'::text, 'ISK'::text, 'JPY'::text, 'KMF'::text, 'KRW'::text, 'PYG'::text, 'RWF'::text, 'UGX'::text, 'UYI'::text, 'VND'::text, 'VUV'::text, 'XAF'::text, 'XOF'::text, 'XPF'::text])) THEN ((amount * 1))::numeric
    WHEN (currency = ANY (ARRAY['BHD'::text, 'IQD'::text, 'JOD'::text, 'KWD'::text, 'LYD'::text, 'OMR'::text, 'TND'::text])) THEN ((amount)::numeric * 0.001)
    WHEN (currency = ANY (ARRAY['CLF'::text, 'UYW'::text])) THEN ((amount)::numeric * 0.0001)
    ELSE ((amount)::numeric * 0.01)
END)) WHERE ((item = 0) AND (status = 'needs_approval'::text));
CREATE INDEX step_ready ON public.approvals_step USING btree (agent_id, action) WHERE (status = 'ready'::text);
CREATE INDEX step_remaining ON public.approvals_step USING btree (created_at) WHERE ((NOT (remaining = ''::text)) AND (NOT remaining_cleared));
CREATE INDEX step_remaining_of_batch ON public.approvals_step USING btree (run_id) WHERE ((NOT (remaining = ''::text)) AND (item > 0) AND (NOT remaining_cleared));
CREATE INDEX step_remaining_of_team ON public.approvals_step USING btree (team) WHERE ((NOT (remaining = ''::text)) AND (NOT remaining_cleared));
CREATE INDEX step_sent ON public.approvals_step USING btree (agent_id, sent_at) WHERE (sent_at IS NOT NULL);
CREATE INDEX term_part ON public.approvals_searchterm USING gin (text public.gin_trgm_ops);
CREATE INDEX term_whole ON public.approvals_searchterm USING btree (text);
CREATE INDEX term_words ON public.approvals_searchterm USING gin (array_remove(regexp_split_to_array(text, '[^[:alnum:]]+'::text), ''::text));
CREATE UNIQUE INDEX unique_authenticator_type ON public.mfa_authenticator USING btree (user_id, type) WHERE ((type)::text = ANY ((ARRAY['totp'::character varying, 'recovery_codes'::character varying])::text[]));
CREATE UNIQUE INDEX unique_primary_email ON public.account_emailaddress USING btree (user_id, "primary") WHERE "primary";
CREATE UNIQUE INDEX unique_verified_email ON public.account_emailaddress USING btree (email) WHERE verified;
CREATE UNIQUE INDEX user_name_in_any_case ON public.approvals_user USING btree (lower((username)::text));
CREATE TRIGGER pgtrigger_immutable_09561 BEFORE DELETE OR UPDATE ON public.approvals_declaration FOR EACH ROW EXECUTE FUNCTION public.pgtrigger_immutable_09561();
COMMENT ON TRIGGER pgtrigger_immutable_09561 ON public.approvals_declaration IS '541a963dda49b6b42b64a26c15341e3b160debf9';
CREATE TRIGGER pgtrigger_immutable_32e05 BEFORE DELETE OR UPDATE ON public.approvals_catalogversion FOR EACH ROW EXECUTE FUNCTION public.pgtrigger_immutable_32e05();
COMMENT ON TRIGGER pgtrigger_immutable_32e05 ON public.approvals_catalogversion IS '36e45f2f7328099fdfebd9be4690586c9f547a52';
CREATE TRIGGER pgtrigger_never_altered_1d2d6 BEFORE UPDATE ON public.approvals_file FOR EACH ROW EXECUTE FUNCTION public.pgtrigger_never_altered_1d2d6();
COMMENT ON TRIGGER pgtrigger_never_altered_1d2d6 ON public.approvals_file IS 'bc09b7a01c8e2f6512ca278d27d5fbd1d78810c3';
CREATE TRIGGER pgtrigger_never_altered_65f8a BEFORE UPDATE ON public.approvals_event FOR EACH ROW WHEN ((NOT (((new.actor = ''::text) AND (new.payload IS NULL) AND (new.salt = ''::text) AND ((((to_jsonb(new.*) - 'actor'::text) - 'payload'::text) - 'salt'::text) = (((to_jsonb(old.*) - 'actor'::text) - 'payload'::text) - 'salt'::text))) OR ((new.team <> old.team) AND ((to_jsonb(new.*) - 'team'::text) = (to_jsonb(old.*) - 'team'::text)))))) EXECUTE FUNCTION public.pgtrigger_never_altered_65f8a();
COMMENT ON TRIGGER pgtrigger_never_altered_65f8a ON public.approvals_event IS '167d2c1d708c5cab1aaff6bd45c9a1dcdf0dd94e';
CREATE TRIGGER pgtrigger_never_deleted_3df5a BEFORE DELETE ON public.approvals_event FOR EACH ROW EXECUTE FUNCTION public.pgtrigger_never_deleted_3df5a();
COMMENT ON TRIGGER pgtrigger_never_deleted_3df5a ON public.approvals_event IS 'e5b9a0dd9ac57df3a7835d1ad2311efd8cd1c0ea';
CREATE TRIGGER pgtrigger_never_truncated_405d7 BEFORE TRUNCATE ON public.approvals_event FOR EACH STATEMENT EXECUTE FUNCTION public.pgtrigger_never_truncated_405d7();
COMMENT ON TRIGGER pgtrigger_never_truncated_405d7 ON public.approvals_event IS 'c4ec0f2f2618d3813ebad820da673346a48a9708';
CREATE TRIGGER pgtrigger_totals_follow_08029 AFTER INSERT OR DELETE OR UPDATE ON public.approvals_step FOR EACH ROW EXECUTE FUNCTION public.pgtrigger_totals_follow_08029();
COMMENT ON TRIGGER pgtrigger_totals_follow_08029 ON public.approvals_step IS '831953b113c62c0dc5386e8d76f06cf64c9f5195';
ALTER TABLE ONLY public.account_emailaddress
    ADD CONSTRAINT account_emailaddress_user_id_2c513194_fk_approvals_user_id FOREIGN KEY (user_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.account_emailconfirmation
    ADD CONSTRAINT account_emailconfirm_email_address_id_5b7f8c58_fk_account_e FOREIGN KEY (email_address_id) REFERENCES public.account_emailaddress(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_apikey
    ADD CONSTRAINT approvals_apikey_agent_id_8192a1b1_fk_approvals_agent_name FOREIGN KEY (agent_id) REFERENCES public.approvals_agent(name) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_apikey
    ADD CONSTRAINT approvals_apikey_user_id_70cbb93a_fk_approvals_user_id FOREIGN KEY (user_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_attempt
    ADD CONSTRAINT approvals_attempt_step_id_5ec3698e_fk_approvals_step_id FOREIGN KEY (step_id) REFERENCES public.approvals_step(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_decision
    ADD CONSTRAINT approvals_decision_run_id_4e7937df_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_decision
    ADD CONSTRAINT approvals_decision_step_id_24830d10_fk_approvals_step_id FOREIGN KEY (step_id) REFERENCES public.approvals_step(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_declaration
    ADD CONSTRAINT approvals_declaration_agent_id_4df52c0a_fk_approvals_agent_name FOREIGN KEY (agent_id) REFERENCES public.approvals_agent(name) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_delivery
    ADD CONSTRAINT approvals_delivery_run_id_e7deb761_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_discrepancy
    ADD CONSTRAINT approvals_discrepanc_found_by_id_5ce62901_fk_approvals FOREIGN KEY (found_by_id) REFERENCES public.approvals_reconciliation(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_discrepancy
    ADD CONSTRAINT approvals_discrepanc_seen_by_id_6019e379_fk_approvals FOREIGN KEY (seen_by_id) REFERENCES public.approvals_reconciliation(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_discrepancy
    ADD CONSTRAINT approvals_discrepancy_owner_id_9276314d_fk_approvals_user_id FOREIGN KEY (owner_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_droppedreports
    ADD CONSTRAINT approvals_droppedrep_agent_id_cd511523_fk_approvals FOREIGN KEY (agent_id) REFERENCES public.approvals_agent(name) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_escalation
    ADD CONSTRAINT approvals_escalation_run_id_d794658e_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_event
    ADD CONSTRAINT approvals_event_run_id_8bfebbd1_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_file
    ADD CONSTRAINT approvals_file_run_id_af1de607_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_leftout
    ADD CONSTRAINT approvals_leftout_user_id_9afc2761_fk_approvals_user_id FOREIGN KEY (user_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_observation
    ADD CONSTRAINT approvals_observatio_catalog_version_id_19956770_fk_approvals FOREIGN KEY (catalog_version_id) REFERENCES public.approvals_catalogversion(number) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_observation
    ADD CONSTRAINT approvals_observatio_declaration_id_0b08f8cd_fk_approvals FOREIGN KEY (declaration_id) REFERENCES public.approvals_declaration(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_observation
    ADD CONSTRAINT approvals_observation_agent_id_778c39a9_fk_approvals_agent_name FOREIGN KEY (agent_id) REFERENCES public.approvals_agent(name) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_reconciliation
    ADD CONSTRAINT approvals_reconcilia_catalog_version_id_324fe447_fk_approvals FOREIGN KEY (catalog_version_id) REFERENCES public.approvals_catalogversion(number) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_reminder
    ADD CONSTRAINT approvals_reminder_run_id_5b717e59_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_rewind
    ADD CONSTRAINT approvals_rewind_agent_id_926e0b62_fk_approvals_agent_name FOREIGN KEY (agent_id) REFERENCES public.approvals_agent(name) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_rewinditem
    ADD CONSTRAINT approvals_rewinditem_behind_id_9e7066aa_fk_approvals_step_id FOREIGN KEY (behind_id) REFERENCES public.approvals_step(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_rewinditem
    ADD CONSTRAINT approvals_rewinditem_rewind_id_2e62319e_fk_approvals_rewind_id FOREIGN KEY (rewind_id) REFERENCES public.approvals_rewind(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_rewinditem
    ADD CONSTRAINT approvals_rewinditem_run_id_dd7567f8_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_rewinditem
    ADD CONSTRAINT approvals_rewinditem_step_id_f710033e_fk_approvals_step_id FOREIGN KEY (step_id) REFERENCES public.approvals_step(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_rewinditem
    ADD CONSTRAINT approvals_rewinditem_undo_id_555f1c51_fk_approvals_step_id FOREIGN KEY (undo_id) REFERENCES public.approvals_step(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_run
    ADD CONSTRAINT approvals_run_agent_id_4b1acdf9_fk_approvals_agent_name FOREIGN KEY (agent_id) REFERENCES public.approvals_agent(name) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_run
    ADD CONSTRAINT approvals_run_catalog_version_id_3574aa23_fk_approvals FOREIGN KEY (catalog_version_id) REFERENCES public.approvals_catalogversion(number) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_searchterm
    ADD CONSTRAINT approvals_searchterm_run_id_fce106b1_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_sensitivevalue
    ADD CONSTRAINT approvals_sensitivevalue_run_id_49840a9e_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_signinlink
    ADD CONSTRAINT approvals_signinlink_user_id_7389ed61_fk_approvals_user_id FOREIGN KEY (user_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_slackaccount
    ADD CONSTRAINT approvals_slackaccount_user_id_ecc71775_fk_approvals_user_id FOREIGN KEY (user_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_statement
    ADD CONSTRAINT approvals_statement_reconciliation_id_7069ed7a_fk_approvals FOREIGN KEY (reconciliation_id) REFERENCES public.approvals_reconciliation(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_step
    ADD CONSTRAINT approvals_step_agent_id_3f9ac142_fk_approvals_agent_name FOREIGN KEY (agent_id) REFERENCES public.approvals_agent(name) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_step
    ADD CONSTRAINT approvals_step_catalog_version_id_9e1c3214_fk_approvals FOREIGN KEY (catalog_version_id) REFERENCES public.approvals_catalogversion(number) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_step
    ADD CONSTRAINT approvals_step_declaration_id_3a2067ef_fk_approvals FOREIGN KEY (declaration_id) REFERENCES public.approvals_declaration(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_step
    ADD CONSTRAINT approvals_step_owner_id_eb08d20b_fk_approvals_user_id FOREIGN KEY (owner_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_step
    ADD CONSTRAINT approvals_step_run_id_5f75e967_fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES public.approvals_run(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.approvals_user
    ADD CONSTRAINT approvals_user_stand_in_id_da33b946_fk_approvals_user_id FOREIGN KEY (stand_in_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissio_permission_id_84c5c92e_fk_auth_perm FOREIGN KEY (permission_id) REFERENCES public.auth_permission(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_group_permissions
    ADD CONSTRAINT auth_group_permissions_group_id_b120cbf9_fk_auth_group_id FOREIGN KEY (group_id) REFERENCES public.auth_group(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.auth_permission
    ADD CONSTRAINT auth_permission_content_type_id_2f476e4b_fk_django_co FOREIGN KEY (content_type_id) REFERENCES public.django_content_type(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.mfa_authenticator
    ADD CONSTRAINT mfa_authenticator_user_id_0c3a50c0_fk_approvals_user_id FOREIGN KEY (user_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.socialaccount_socialtoken
    ADD CONSTRAINT socialaccount_social_account_id_951f210e_fk_socialacc FOREIGN KEY (account_id) REFERENCES public.socialaccount_socialaccount(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.socialaccount_socialtoken
    ADD CONSTRAINT socialaccount_social_app_id_636a42d7_fk_socialacc FOREIGN KEY (app_id) REFERENCES public.socialaccount_socialapp(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY public.socialaccount_socialaccount
    ADD CONSTRAINT socialaccount_social_user_id_8146e70c_fk_approvals FOREIGN KEY (user_id) REFERENCES public.approvals_user(id) DEFERRABLE INITIALLY DEFERRED;
