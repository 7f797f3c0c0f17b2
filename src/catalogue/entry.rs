//! From a line of the catalogue to its entry.

/// Each line has a name, aliases after `|`, NumPy's name after `as`, and a summary. Then come the
/// type, the types that `T` stands for, and the constructors if they are not `new` and `mixed`.
///
/// A parameter is `T`, `f64` or `list`, with any default after `=`, and NumPy's name after `as`.
macro_rules! entries {
    ($(
        $name:literal $(| $alias:literal)* $(as $numpy:literal)?, $summary:literal:
        $type:ty where T in $types:tt $(by $new:ident $(and $each:ident)?)?,
        $parameters:tt;
    )*) => {
        use super::argument::Arguments;
        use super::sampler::Constant;
        use super::{AnySampler, Entry, Kind, Parameter, Value, Variant};
        use crate::kernel::Kernel;

        pub static ENTRIES: &[Entry] = &[$(entries!(
            @entry $name [$($alias),*] [$($numpy)?] $summary $type, $types
            [$($new $($each)?)?] $parameters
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
            variants: &[$({
                #[allow(dead_code)]
                type T = $value;
                #[allow(unused_variables)]
                fn build<'a>(given: &Arguments<'_, 'a>) -> Result<AnySampler<'a>, crate::Error> {
                    entries!(@build given $type, $constructors $parameters)
                }
                Variant { build, layout: <$type as Kernel>::LAYOUT }
            }),*],
        }
    };
    (@parameters ($($name:ident: $kind:ident $(= $default:literal)? $(as $numpy:literal)?),*)) => {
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
    // With one constructor, the parameters are lists.
    (@build $given:ident $type:ty, [$new:ident] ($($name:ident: list $(as $numpy:literal)?),*)) => {{
        let [$($name),*] = core::array::from_fn::<_, _, _>(|index| $given.list(index));
        Ok(AnySampler::new(Constant(<$type>::$new($($name?),*)?)))
    }};
    (
        @build $given:ident $type:ty, [$new:ident $each:ident]
        ($name:ident: $kind:ident $(= $default:literal)? $(as $numpy:literal)?)
    ) => {
        match $given.param::<$kind>(0)? {
            Param::Same(number) => Ok(AnySampler::new(Constant(<$type>::$new(number)?))),
            Param::Each(slice) => Ok(AnySampler::new(<$type>::$each(slice)?)),
        }
    };
    (
        @build $given:ident $type:ty, [$new:ident $each:ident]
        ($($name:ident: $kind:ident $(= $default:literal)? $(as $numpy:literal)?),*)
    ) => {{
        let [$($name),*] = core::array::from_fn(|index| index);
        $(let $name = $given.param::<$kind>($name)?;)*
        match ($($name,)*) {
            ($(Param::Same($name),)*) => Ok(AnySampler::new(Constant(<$type>::$new($($name),*)?))),
            _ => Ok(AnySampler::new(<$type>::$each($($name),*)?)),
        }
    }};
    (@kind T) => { Kind::Value };
    (@kind f64) => { Kind::Float };
    (@kind list) => { Kind::List };
    (@option) => { None };
    (@option $value:literal) => { Some($value) };
}
pub(super) use entries;
