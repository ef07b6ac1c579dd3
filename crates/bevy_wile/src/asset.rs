//! Domains as assets.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetEvent, AssetLoader, AssetPath, AssetServer, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, TypePath};
use wile::{Domain, LoadError};

use crate::Wile;

/// A domain file with those that it includes, or their mistakes.
///
/// Files with mistakes still load as an asset, as Bevy would not watch the includes of one that failed.
#[derive(Asset, TypePath, Debug)]
pub struct DomainAsset {
    domain: Arc<Result<Domain, LoadError>>,
    /// Bevy watches only the files that a loader has read, and those that have a handle.
    missing: Vec<Handle<DomainAsset>>,
}

impl DomainAsset {
    /// The domain, unless it has mistakes.
    pub fn domain(&self) -> Result<&Domain, &LoadError> {
        (*self.domain).as_ref()
    }
}

impl From<Domain> for DomainAsset {
    fn from(domain: Domain) -> DomainAsset {
        DomainAsset { domain: Arc::new(Ok(domain)), missing: Vec::new() }
    }
}

/// The domain that Wile runs. Another handle, or a change to the asset, is a [reload](wile::Runtime::reload).
///
/// A version with mistakes is logged, and the one before it goes on.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource)]
pub struct WileDomain(pub Handle<DomainAsset>);

pub(crate) fn adopt(
    wanted: Option<Res<WileDomain>>,
    assets: Res<Assets<DomainAsset>>,
    mut wile: ResMut<Wile>,
    mut seen: Local<Option<Arc<Result<Domain, LoadError>>>>,
) {
    let Some(asset) = wanted.and_then(|wanted| assets.get(&wanted.0)) else { return };
    if seen.replace(asset.domain.clone()).is_some_and(|seen| Arc::ptr_eq(&seen, &asset.domain)) {
        return;
    }
    match asset.domain() {
        Ok(domain) => wile.reload(domain.clone()).dropped.iter().for_each(|loss| log::warn!("reloaded, and {loss}")),
        Err(mistakes) => log::error!("the domain has mistakes:\n{mistakes}"),
    }
}

/// Loads a domain again once an include that it lacked is there.
pub(crate) fn await_includes(
    mut events: MessageReader<AssetEvent<DomainAsset>>,
    assets: Res<Assets<DomainAsset>>,
    server: Res<AssetServer>,
) {
    if events.read().count() > 0 {
        let waiting = assets.iter().filter(|(_, asset)| asset.missing.iter().any(|missing| assets.contains(missing)));
        waiting.filter_map(|(id, _)| server.get_path(id)).for_each(|path| server.reload(path));
    }
}

#[derive(TypePath)]
pub(crate) struct DomainLoader(pub AssetServer);

impl AssetLoader for DomainLoader {
    type Asset = DomainAsset;
    type Settings = ();
    type Error = io::Error;

    /// Wile reads includes at once and Bevy does so in time, so each round fetches what the last one missed.
    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> io::Result<DomainAsset> {
        let (root, mut bytes) = (context.path().clone(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let (mut files, mut missing) = (HashMap::<PathBuf, Result<Vec<u8>, String>>::new(), Vec::new());
        loop {
            let mut missed = Vec::new();
            let mut is_root = true;
            let domain = Domain::load_with(root.path(), |path: &Path| {
                let file =
                    if std::mem::take(&mut is_root) { Some(Ok(&bytes)) } else { files.get(path).map(Result::as_ref) };
                missed.extend(file.is_none().then(|| path.to_path_buf()));
                let bytes = file.ok_or(io::ErrorKind::WouldBlock)?.map_err(|why| io::Error::other(why.clone()))?;
                String::from_utf8(bytes.clone()).map_err(io::Error::other)
            });
            if missed.is_empty() {
                return Ok(DomainAsset { domain: Arc::new(domain), missing });
            }
            for path in missed {
                let asset = AssetPath::from_path_buf(path.clone()).with_source(root.source().clone_owned());
                let file = match asset.is_unapproved() {
                    true => Err("it is outside the assets".into()),
                    false => context.read_asset_bytes(asset.clone()).await.map_err(|why| {
                        // Not through `context`, which would fail this asset for its dependency.
                        missing.push(self.0.load(asset));
                        why.to_string()
                    }),
                };
                files.insert(path, file);
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        // Bevy's processor leaves out any file whose extension has no loader.
        &["wile.toml", "toml"]
    }
}
