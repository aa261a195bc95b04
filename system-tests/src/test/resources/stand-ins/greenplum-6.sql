-- Partitions are inheriting tables, listed in these.
create table pg_catalog.pg_partition (parrelid oid);
create table pg_catalog.pg_partition_rule (parchildrelid oid);
grant select on pg_partition, pg_partition_rule to public;
