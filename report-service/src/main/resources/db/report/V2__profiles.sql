create table profiles (
  id text primary key,
  position bigint generated always as identity unique,
  name text not null,
  platform text not null,
  table_name text not null,
  document text not null
);
create index on profiles (name, position);

alter table verdicts
  add overdue boolean not null default false,
  add full_check boolean not null default false;
