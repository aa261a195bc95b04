-- What would be empty text is NULL. The driver sees to literals, and to DATE.
set search_path = pg_catalog;

create or replace function joined(text, text) returns text language sql immutable as $$
  select nullif(textcat(coalesce($1, ''), coalesce($2, '')), '') $$;

do $$
declare f record;
begin
  for f in select * from (values
      ('rtrim', 'text, text', '$1, $2'), ('btrim', 'text', '$1'), ('lower', 'text', '$1'),
      ('substr', 'text, int4', '$1, $2'), ('split_part', 'text, text, int4', '$1, $2, $3'),
      ('text', 'bpchar', '$1')) functions(name, types, arguments) loop
    execute format($sql$
      alter function %1$s(%2$s) rename to postgres_%1$s;
      create function %1$s(%2$s) returns text language sql immutable as 'select nullif(postgres_%1$s(%3$s), '''')' $sql$,
      f.name, f.types, f.arguments);
  end loop;
end $$;
update pg_cast set castfunc = 'text(bpchar)'::regprocedure where castsource = 'bpchar'::regtype and casttarget = 'text'::regtype;
