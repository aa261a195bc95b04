-- The checks in force as YAML, their version, and that of the config file's at the last start.
create table settings (
  id text primary key,
  value text not null
);
