-- Takes from PostgreSQL 9.5 the functions that came with it, and that a check might be tempted by.
do $$
declare f regprocedure;
begin
  for f in select oid from pg_proc where proname in ('array_position', 'array_positions', 'to_regnamespace', 'to_regrole', 'jsonb_build_object', 'to_jsonb') loop
    execute format('alter function %s rename to %I', f, 'gone_' || f::oid);
  end loop;
end $$;
