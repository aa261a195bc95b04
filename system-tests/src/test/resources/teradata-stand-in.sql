-- What Teradata's manuals say of its functions and its dictionary, in its own session mode, on
-- PostgreSQL. A LATIN text holds its bytes from 80 up as the private characters from F780 up.
-- PostgreSQL's text has no NUL, so U+2400 stands for one.
create schema td;
create schema dbc;
create schema syslib;

-- The collation marks a LATIN column, and the domains give a cast's result its type.
create collation td.latin from "C";
create domain td.latin as text;
create domain td.unicode as text;
create domain td.clob as text;
create domain td.blob as bytea;

create function td.fail(message text) returns text language plpgsql stable
  as $$ begin raise exception '%', message; end $$;

-- Comparison ignores case and trailing blanks.
create function td.alike(a text, b text) returns boolean immutable
  return upper(rtrim(a)) = upper(rtrim(b));
create function td.alike(a bpchar, b bpchar) returns boolean immutable
  return upper(a) = upper(b);
create operator td.= (leftarg = text, rightarg = text, function = td.alike);
create operator td.= (leftarg = bpchar, rightarg = bpchar, function = td.alike);
create function td.lower(t text) returns text immutable return lower(t collate pg_c_utf8);

create function td.latin_of(b bytea) returns text immutable strict return (
  select coalesce(string_agg(
    chr(case when n = 0 then 0x2400 when n < 128 then n else 0xF700 + n end), '' order by i), '')
  from generate_series(0, length(b) - 1) i, get_byte(b, i) n);

create function td.bytes_of(t text) returns bytea immutable strict return case
  when octet_length(t) = length(t) then convert_to(t, 'UTF8')
  else (
    select decode(string_agg(case
      when n = 0x2400 then '00'
      when n = 0x20AC then '80'
      when n < 256 or n between 0xF780 and 0xF7FF then lpad(to_hex(n % 256), 2, '0')
      else td.fail('6706 The string contains an untranslatable character: ' || c) end, '' order by i), 'hex')
    from string_to_table(t, null) with ordinality chars(c, i), ascii(c) n) end;

create function td.unicode_to_latin(t text) returns text immutable return td.latin_of(td.bytes_of(t));

create function td.latin_to_unicode(t text) returns text immutable strict return (
  select coalesce(string_agg(case
    when n < 128 or n = 0x2400 then c
    when n = 0xF780 then '€'
    when n between 0xF781 and 0xF7FF then chr(n - 0xF700)
    else td.fail('5355 The argument of the translation is not LATIN: ' || c) end, '' order by i), '')
  from string_to_table(t, null) with ordinality chars(c, i), ascii(c) n);

create function td.char2hexint(t td.latin) returns text immutable
  return upper(encode(td.bytes_of(t), 'hex'));
create function td.char2hexint(t td.unicode) returns text immutable strict return (
  select upper(coalesce(string_agg(case
    when n < 0x10000 then lpad(to_hex(n), 4, '0')
    else to_hex(0xD7C0 + (n >> 10)) || to_hex(0xDC00 + n % 1024) end, '' order by i), ''))
  from string_to_table(t, null) with ordinality chars(c, i), ascii(c) n);

-- A cast prints -0.7 as -.70 and 7 as 7.; the shortest form has no zero before the point either.
create function td.print(t text) returns text immutable return t;
create function td.print(n bigint) returns text immutable return n::text;
create function td.print(n float8) returns text immutable return to_char(n, '9.99999999999999EEEE');
create function td.print(n numeric) returns text immutable
  return regexp_replace(n::text, '^(-?)0\.', '\1.') || case when scale(n) = 0 then '.' else '' end;
create function td.print(i interval) returns text immutable
  return lpad(to_char(i, 'FMDD HH24:MI:SS.US'), 21);
create function td.shortest(n numeric) returns text immutable return case
  when length(trim_scale(n)::text) > 64 then trim(upper(to_char(n, '9.9EEEE')))
  else regexp_replace(trim_scale(n)::text, '^(-?)0\.', '\1.') end;

-- Bytes are a signed number to these two.
create function td.to_bytes(hex text, base text) returns bytea language plpgsql immutable strict
set search_path = pg_catalog as $$
declare
  b bytea := ltrim(decode(hex, 'hex'), '\x00');
begin
  return case when b = '' or get_byte(b, 0) > 127 then '\x00' || b else b end;
end $$;

create function td.from_bytes(b bytea, base text) returns text language plpgsql immutable strict
set search_path = pg_catalog as $$
declare
  n numeric := ('0x' || encode(b, 'hex'))::numeric;
begin
  if get_byte(b, 0) > 127 then
    return (n - trunc(256::numeric ^ length(b)))::text;
  end if;
  return case base when 'base10' then n::text else upper(ltrim(encode(b, 'hex'), '0')) end;
end $$;

create function td.bytes(b bytea) returns int immutable return length(b);
create function td.shiftright(n bigint, bits int) returns bigint immutable return n >> bits;
create function td.bitand(a bigint, b bigint) returns bigint immutable return a & b;
create function td.bitxor(a bigint, b bigint) returns bigint immutable return a # b;
create function td.period(a date, b date) returns daterange immutable return daterange(a, b);
create function td.period(a timestamp, b timestamp) returns tsrange immutable return tsrange(a, b);

-- A sum keeps the type of integers, and has at most 38 digits.
create function td.in_38_digits(n numeric) returns numeric immutable strict
  return case when n = 0 then n else round(n, 37 - floor(log(abs(n)))::int) end;
create aggregate td.sum(int) (sfunc = int4pl, stype = int);
create aggregate td.sum(bigint) (sfunc = int8pl, stype = bigint);
create aggregate td.sum(numeric) (sfunc = numeric_add, stype = numeric, finalfunc = td.in_38_digits);

-- A literal beyond 32 bits is a DECIMAL, and with a BIGINT gives one of 15 or 18 digits.
create domain td.short_decimal as numeric;
create function td.fitted(n numeric, literal numeric) returns numeric immutable return case
  when abs(n) >= case when literal < 1e15 then 1e15 else 1e18 end
  then td.fail('2616 Numeric overflow occurred during computation: ' || n)::numeric else n end;
create function td.times(a bigint, b td.short_decimal) returns numeric immutable return td.fitted(a * b, b);
create function td.minus(a bigint, b td.short_decimal) returns numeric immutable return td.fitted(a - b, b);
create operator td.* (leftarg = bigint, rightarg = td.short_decimal, function = td.times);
create operator td.- (leftarg = bigint, rightarg = td.short_decimal, function = td.minus);

-- The site's functions see stored bytes, stop at a NUL, and are given only what fits.
create function syslib.hash_md5(t text) returns text language plpgsql immutable
set search_path = pg_catalog as $$
begin
  if t is null then
    raise exception 'hash_md5 does not accept NULL';
  end if;
  return upper(md5(td.bytes_of(split_part(left(t, 32000), U&'\2400', 1))));
end $$;

create function syslib.udf_utf16to8(t text) returns text immutable
  return left(td.latin_of(convert_to(left(t, 8000), 'UTF8')), 16000);

create view dbc.TablesV as
  select nspname::text as DatabaseName, relname::text as TableName,
    case relkind when 'v' then 'V' when 'r' then 'T' else 'I' end as TableKind
  from pg_class join pg_namespace n on n.oid = relnamespace;

create view dbc.FunctionsV as
  select nspname::text as DatabaseName, proname::text as FunctionName
  from pg_proc join pg_namespace n on n.oid = pronamespace;

-- An index's name tells whether it is the primary one, and whether it is temporal.
create view dbc.IndicesV as
  select nspname::text as DatabaseName, t.relname::text as TableName, attname::text as ColumnName,
    place as ColumnPosition,
    case when indisunique then 'Y' else 'N' end as UniqueFlag,
    case when indisprimary then 'K' when i.relname like '%primary_index' then 'P' else 'S' end as IndexType,
    case when i.relname like '%primary_index' then 1 else 4 end as IndexNumber,
    case when i.relname like 'temporal%' then 'C' end as VTConstraintType,
    null::text as TTConstraintType
  from pg_index
    join pg_class t on t.oid = indrelid
    join pg_class i on i.oid = indexrelid
    join pg_namespace n on n.oid = t.relnamespace
    cross join unnest(indkey) with ordinality columns(number, place)
    join pg_attribute on attrelid = t.oid and attnum = number;

create function td.help_column(query text)
returns table ("Column Name" char(30), "Type" char(2), "Max Length" int, "Decimal Total Digits" int,
  "Decimal Fractional Digits" int, "Char Type" int, "Column Dictionary Name" text)
language plpgsql as $$
begin
  execute 'create temporary view helped as ' || query;
  return query
    select attname::char(30), coalesce(code, 'UT')::char(2),
      case when code like 'C_' then (case when atttypmod > 0 then atttypmod - 4 else 32000 end) * charset
        else 64000 end,
      case when typname <> 'numeric' then null when atttypmod < 0 then -128 else (atttypmod - 4) >> 16 end,
      case when typname <> 'numeric' then 6 when atttypmod < 0 then -128 else (atttypmod - 4) % 65536 end,
      case when code like 'C_' then charset end,
      attname::text
    from pg_attribute join pg_type t on t.oid = atttypid
      cross join lateral (select case
        when attcollation = 'td.latin'::regcollation or typname = 'latin' then 1 else 2 end) c(charset)
      cross join lateral (select case when typname = 'numeric' and atttypmod < 0 then 'N' else
        '{"int2": "I2", "int4": "I", "int8": "I8", "numeric": "D", "float8": "F", "bpchar": "CF",
          "varchar": "CV", "text": "CV", "latin": "CV", "unicode": "CV", "clob": "CO", "bytea": "BV",
          "blob": "BO", "json": "JN", "date": "DA", "time": "AT", "timetz": "TZ", "timestamp": "TS",
          "timestamptz": "SZ", "interval": "DS", "daterange": "PD", "tsrange": "PS", "tstzrange": "PM",
          "xml": "XM"}'::jsonb ->> typname::text end) codes(code)
    where attrelid = 'helped'::regclass and attnum > 0 order by attnum;
  drop view helped;
end $$;
