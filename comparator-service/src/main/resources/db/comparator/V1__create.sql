create table outbox (
  id bigint generated always as identity primary key,
  messages text not null
);
-- To compress what is read once would cost more than to write it whole.
alter table outbox alter messages set storage external;

create table lanes (
  id text primary key,
  document text not null
) with (toast_tuple_target = 8160);

-- Each side's latest measurement in each lane.
create table measurements (
  id text primary key,
  sequence bigint not null,
  document text not null
) with (toast_tuple_target = 8160);

-- The answers to the closer look that a lane is waiting for.
create table chunks (
  id text primary key,
  lane text not null,
  content bytea not null
);
create index on chunks (lane);
