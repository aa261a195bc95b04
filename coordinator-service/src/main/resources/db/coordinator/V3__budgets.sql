-- A platform's limits, its pause and its day's spending. While it is paused, its concurrency is 0.
delete from platforms;
alter table platforms add document text not null;

alter table tasks
  add queued_at timestamptz not null default now(),
  add heavy boolean not null default false,
  add deferred text,
  add charged bigint not null default 0,
  add spare integer not null default 0,
  add rows_read bigint not null default 0;

-- What each check's last scan took on a platform with a daily budget.
create table costs (
  id text primary key,
  platform text not null,
  priority integer not null,
  millis bigint not null,
  day date
);
create index on costs (platform, day);
