create table outbox (
  id bigint generated always as identity primary key,
  messages text not null
);
-- To compress what is read once would cost more than to write it whole.
alter table outbox alter messages set storage external;

create table platforms (
  id text primary key,
  concurrency integer not null
);

create table checks (
  id text primary key,
  wake_at timestamptz,
  document text not null
) with (toast_tuple_target = 8160);
create index on checks (wake_at) where wake_at is not null;

-- One row for each slice of each event that was accepted, so that a resend has no effect.
create table events (
  id text primary key,
  generation bigint not null,
  accepted_at timestamptz not null
);

create table lanes (
  id text primary key,
  check_name text not null,
  waiting boolean not null,
  due_at timestamptz,
  document text not null
) with (toast_tuple_target = 8160);
create index on lanes (check_name) where waiting;
create index on lanes (due_at) where due_at is not null;

create table tasks (
  id text primary key,
  position bigint generated always as identity,
  platform text not null,
  check_name text not null,
  priority integer not null,
  attempts integer not null,
  failures integer not null,
  not_before timestamptz not null,
  lease_until timestamptz,
  slot text,
  work text not null
) with (toast_tuple_target = 8160);
create index on tasks (platform, priority desc, position) where lease_until is null;
create index on tasks (platform, lease_until) where lease_until is not null;
