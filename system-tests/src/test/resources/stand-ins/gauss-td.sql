-- With bpchar_text_without_rtrim, a CHAR keeps its padding as text.
update pg_cast set castfunc = 0, castmethod = 'b' where castsource = 'bpchar'::regtype and casttarget = 'text'::regtype;
