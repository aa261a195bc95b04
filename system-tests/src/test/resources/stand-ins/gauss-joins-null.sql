-- In ORA and TD modes, || passes over NULL.
create function pg_catalog.joined(text, text) returns text language sql immutable as $$
  select textcat(coalesce($1, ''), coalesce($2, '')) $$;
update pg_operator set oprcode = 'joined'::regproc where oprcode = 'textcat'::regproc;
