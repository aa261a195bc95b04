create table outbox (
  id bigint generated always as identity primary key,
  messages text not null
);
-- To compress what is read once would cost more than to write it whole.
alter table outbox alter messages set storage external;

create table verdicts (
  id text primary key,
  position bigint generated always as identity unique,
  check_name text not null,
  slice text,
  status text not null,
  judged_at timestamptz not null,
  document text not null
);
create index on verdicts (check_name, position);

-- The latest verdict of each check and slice.
create table standings (
  id text primary key,
  status text not null,
  verdict_id text not null
);
create index on standings (verdict_id);
