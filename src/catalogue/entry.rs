//! From a line of the catalogue to its entry.

/// Each line has a name, aliases after `|`, NumPy's name after `as`, and a summary. Then come the
/// type, the types that `T` stands for, and the constructors if they are not `new` and `mixed`.
/// A distribution of rows names its constructors, and then has `for rows`.
///
/// A parameter is `T`, `f64`, `list`, `matrix` or `length`, with any default after `=`, and NumPy's
/// name after `as`.
macro_rules! entries {
    ($(
        $name:literal $(| $alias:literal)* $(as $numpy:literal)?, $summary:literal:
        $type:ty where T in $types:tt $(by $new:ident $(and $each:ident)? $(for $rows:tt)?)?,
        $parameters:tt;
    )*) => {
        use super::argument::Arguments;
        use super::{AnySampler, Entry, Kind, Parameter, Value, Variant};

        pub static ENTRIES: &[Entry] = &[$(entries!(
            @entry $name [$($alias),*] [$($numpy)?] $summary $type, $types
            [$($new $($each)? $(for $rows)?)?] $parameters
        )),*];
    };
    (@entry $name:literal $aliases:tt $numpy:tt $summary:literal $type:ty, floats $($rest:tt)*) => {
        entries!(@entry $name $aliases $numpy $summary $type, [f64, f32] $($rest)*)
    };
    (@entry $name:literal $aliases:tt $numpy:tt $summary:literal $type:ty, counts $($rest:tt)*) => {
        entries!(@entry $name $aliases $numpy $summary $type, [u64, u32] $($rest)*)
    };
    (
        @entry $name:literal $aliases:tt [$($numpy:literal)?] $summary:literal $type:ty,
        [$($value:ty),*] $constructors:tt $parameters:tt
    ) => {
        Entry {
            name: $name,
            aliases: &$aliases,
            numpy_name: entries!(@option $($numpy)?),
            summary: $summary,
            parameters: entries!(@parameters $parameters),
            value_types: &[$(<$value>::TYPE),*],
            has_rows: entries!(@has_rows $constructors),
            variants: &[$({
                #[allow(dead_code)]
                type T = $value;
                #[allow(unused_variables)]
                fn build<'a>(given: &Arguments<'_, 'a>) -> Result<AnySampler<'a>, crate::Error> {
                    entries!(@build given $type, $constructors $parameters)
                }
                Variant { build, layout: entries!(@layout $type, $constructors) }
            }),*],
        }
    };
    (@parameters ($($name:ident: $kind:ident $(= $default:tt)? $(as $numpy:literal)?),*)) => {
        &[$(Parameter {
            name: stringify!($name),
            numpy_name: [$($numpy,)? stringify!($name)][0],
            kind: entries!(@kind $kind),
            default: entries!(@option $($default)?),
        }),*]
    };
    (@build $given:ident $type:ty, [] $parameters:tt) => {
        entries!(@build $given $type, [new mixed] $parameters)
    };
    (
        @build $given:ident $type:ty, [$new:ident for rows]
        ($($name:ident: $kind:ident $(as $numpy:literal)?),*)
    ) => {{
        let [$($name),*] = core::array::from_fn(|index| index);
        let rows = <$type>::$new($(entries!(@get $given $kind $name)?),*)?;
        Ok(AnySampler::rows(rows))
    }};
    // A slice for the number gives each row its own list too.
    (
        @build $given:ident $type:ty, [$new:ident $each:ident for rows]
        ($number:ident: T as $_number:literal, $list:ident: list as $_list:literal)
    ) => {
        match $given.param::<T>(0)? {
            Param::Same(number) => Ok(AnySampler::rows(<$type>::$new(number, $given.list(1)?)?)),
            Param::Each(slice) => Ok(AnySampler::new(<$type>::$each(slice, $given.list(1)?)?)),
        }
    };
    // With one constructor, the parameters are lists.
    (@build $given:ident $type:ty, [$new:ident] ($($name:ident: list $(as $numpy:literal)?),*)) => {{
        let [$($name),*] = core::array::from_fn::<_, _, _>(|index| $given.list(index));
        Ok(AnySampler::constant(<$type>::$new($($name?),*)?))
    }};
    (
        @build $given:ident $type:ty, [$new:ident $each:ident]
        ($name:ident: $kind:ident $(= $default:tt)? $(as $numpy:literal)?)
    ) => {
        match $given.param::<$kind>(0)? {
            Param::Same(number) => Ok(AnySampler::constant(<$type>::$new(number)?)),
            Param::Each(slice) => Ok(AnySampler::new(<$type>::$each(slice)?)),
        }
    };
    (
        @build $given:ident $type:ty, [$new:ident $each:ident]
        ($($name:ident: $kind:ident $(= $default:tt)? $(as $numpy:literal)?),*)
    ) => {{
        let [$($name),*] = core::array::from_fn(|index| index);
        $(let $name = $given.param::<$kind>($name)?;)*
        match ($($name,)*) {
            ($(Param::Same($name),)*) => Ok(AnySampler::constant(<$type>::$new($($name),*)?)),
            _ => Ok(AnySampler::new(<$type>::$each($($name),*)?)),
        }
    }};
    (@get $given:ident length $index:ident) => { $given.length($index) };
    (@get $given:ident $list:ident $index:ident) => { $given.list($index) };
    (@has_rows [$new:ident for rows]) => { true };
    (@has_rows [$new:ident $each:ident for rows]) => { true };
    (@has_rows $constructors:tt) => { false };
    (@layout $type:ty, [$new:ident for rows]) => { <$type as crate::kernel::RowKernel>::layout };
    (@layout $type:ty, [$new:ident $each:ident for rows]) => { entries!(@layout $type, [$new for rows]) };
    (@layout $type:ty, $constructors:tt) => { |_| <$type as crate::kernel::Kernel>::LAYOUT };
    (@kind matrix) => { Kind::Matrix };
    (@kind length) => { Kind::Length };
    (@kind T) => { Kind::Value };
    (@kind f64) => { Kind::Float };
    (@kind list) => { Kind::List };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}
pub(super) use entries;
