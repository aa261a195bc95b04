-- Gives PostgreSQL the ways of GaussDB, as its manual and openGauss's source describe them.
-- ${mode} and ${options} are filled in.
set search_path = pg_catalog;

alter function to_regclass(cstring) rename to gone_to_regclass;
alter function current_setting(text) rename to postgres_setting;
create function current_setting(text) returns text language sql stable as $$
  select postgres_setting(case when $1 = 'behavior_compat_options' then 'gauss.options' else $1 end) $$;
alter role all set gauss.options = '${options}';

-- PostgreSQL reads t.f as f(t), so these stand for columns of the catalog.
create function datcompatibility(pg_database) returns name language sql as $$ select name '${mode}' $$;
create function proshippable(pg_proc) returns boolean language sql as 'select false';
create function consoft(pg_constraint) returns boolean language sql as $$ select $1.conname like '%not_enforced' $$;

-- Integer division does not truncate.
create function divide(int4, int4) returns float8 language sql immutable as 'select $1::float8 / $2';
create function divide(int8, int4) returns float8 language sql immutable as 'select $1::float8 / $2';
create function divide(int8, int8) returns float8 language sql immutable as 'select $1::float8 / $2';
update pg_operator set oprcode = p.oid, oprresult = 'float8'::regtype from pg_proc p
where oprname = '/' and p.proname = 'divide' and oprleft = p.proargtypes[0] and oprright = p.proargtypes[1];

-- 0.25 prints as .25; and with hide_tailing_zero, 100.0 as 100.
create function printed(numeric) returns text language sql immutable as $$
  select case
    when $1 <> 0 and abs($1) < 1 then replace(textin(numeric_out($1)), '0.', '.')
    when $1 = trunc($1) and '${options}' like '%hide_tailing_zero%' then textin(numeric_out(trunc($1)))
    else textin(numeric_out($1)) end $$;
create cast (numeric as text) with function printed(numeric) as assignment;

-- Its own types, each stored as one of PostgreSQL's.
do $$
declare t record;
begin
  for t in select * from (values
      ('tinyint', 'int2', 'int2', 'N'), ('nvarchar2', 'text', 'text', 'S'), ('clob', 'text', 'text', 'S'),
      ('raw', 'bytea', 'bytea', 'U'), ('blob', 'bytea', 'bytea', 'U'),
      ('smalldatetime', 'timestamp', 'timestamp_', 'D')) types(name, base, io, category) loop
    execute format($sql$
      create type %1$s;
      create function %1$s_in(cstring, oid, int4) returns %1$s language internal immutable strict as '%3$sin';
      create function %1$s_out(%1$s) returns cstring language internal immutable strict as '%3$sout';
      create type %1$s (input = %1$s_in, output = %1$s_out, like = %2$s, category = %4$L %5$s);
      create cast (%1$s as %2$s) without function as implicit;
      create cast (%2$s as %1$s) without function as assignment $sql$,
      t.name, t.base, t.io, t.category,
      case when t.category = 'S' then ', collatable = true, typmod_in = varchartypmodin, typmod_out = varchartypmodout' end);
  end loop;
end $$;
create function int4(tinyint) returns int4 language internal immutable strict as 'i2toi4';
create cast (tinyint as int4) with function int4(tinyint);
create function hextoraw(text) returns raw language sql immutable as $$ select decode($1, 'hex')::raw $$;
create function rawtohex(raw) returns text language sql immutable as $$ select upper(encode($1::bytea, 'hex')) $$;
create cast (raw as text) with function rawtohex(raw);
create cast (raw as blob) without function as assignment;
create cast (blob as raw) without function as assignment;
drop cast (raw as bytea);
drop cast (blob as bytea);
create cast (raw as bytea) without function;
